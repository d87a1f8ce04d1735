import { render } from "preact";
import { App } from "./App";
import { shieldTap } from "./doubleTap";
import { runtime } from "./python/runtime";
import { keepOffline } from "./updates";

addEventListener("click", shieldTap, { capture: true });
document.body.replaceChildren();
render(<App />, document.body);
// Afterwards, so that the browser's cache spares a second download.
runtime.then(keepOffline);
