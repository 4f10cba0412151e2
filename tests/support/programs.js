// Players who say that they are programs.
import { connect } from "./client.js";

export const connectProgram = async (server, name) =>
  (await connect(server)).hello({ name, program: true });

/** The names of those who are marked. */
export const programsAmong = (players) =>
  players.filter(({ program }) => program).map(({ name }) => name);
