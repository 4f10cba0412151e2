// Warns whoever picks a room from a list that a program hosts it, or plays in it.
import { programBadge } from "../ui/names.js";

/** @param {{programs?: number, host_program?: boolean}} room */
export const roomPrograms = ({ programs, host_program: hosts }) =>
  programBadge({ program: Boolean(programs || hosts) });
