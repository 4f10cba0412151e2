// Warns whoever picks a room from a list that a program hosts it, or plays in it.
import { programBadge } from "../ui/names.js";

/** @param {{programs?: number, host_program?: boolean}} room @param {{spelled?: boolean}} [form] */
export const roomPrograms = ({ programs, host_program: hosts }, form) =>
  programBadge({ program: Boolean(programs || hosts) }, form);
