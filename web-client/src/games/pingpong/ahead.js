// What the view waits for, but a list of rooms does not.
import "./scene.js";
