import { render } from "preact";
import { App } from "./App";
import { runtime } from "./python/runtime";
import { keepOffline } from "./updates";

document.body.replaceChildren();
render(<App />, document.body);
// Afterwards, so that the browser's cache spares a second download.
runtime.then(keepOffline);
