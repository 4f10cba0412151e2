// Lets the template name its argument's type without a path, which would lead nowhere in a copy.
type NolpanContext = import("../../web-client/src/games/dropin/types.js").Context;
