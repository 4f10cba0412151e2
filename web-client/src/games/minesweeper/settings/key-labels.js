import { keyLabel } from "../../../ui/keys.js";
import { KEY_SETTINGS, settings } from "./values.js";

/** The player's keys, as the parameters `{openKey}` and so on of a string. */
export const keyLabels = () =>
  Object.fromEntries(KEY_SETTINGS.map((name) => [name, keyLabel(settings[name])]));
