// An install from a git URL runs `prepare` but not `prepack`. In a checkout's own `npm ci`, a build would be wasted.
import { execSync } from "node:child_process";
import { realpathSync } from "node:fs";

const isOwnInstall = realpathSync(process.env.INIT_CWD ?? ".") === realpathSync(".");
if (!isOwnInstall) execSync("npm run prepack", { stdio: "inherit" });
