import { render } from "preact";
import { Session } from "./state/session";
import { App } from "./views/app";

const session = new Session();
addEventListener("hashchange", () => session.followLink());
session.followLink().then(() => render(<App session={session} />, document.body.children[0]));
