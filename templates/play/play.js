// The page holds no rules. It draws what the server sends, and sends back what the player does.
import { startCamera } from "./camera.js";
import { glance, showCurtain, showFound, startDialogs, toast } from "./dialogs.js";
import { keepingFocus, startKeys } from "./keys.js";
import { showLobby, startLobby } from "./lobby.js";
import { stopCarrying } from "./menu.js";
import { showAlerts, showLog, showPanels, startPanels } from "./panels.js";
import { startPointer } from "./pointer.js";
import { connect, state } from "./server.js";
import { sharpenAll, showLines, showTable } from "./table.js";

function show(changed) {
  showAlerts();
  if (!state.room) return;
  keepingFocus(() => {
    showPanels();
    showLobby();
    if (changed.lines) showLines();
    showTable();
    if (changed.log) showLog();
  });
  if (state.room.curtain) {
    glance(null);
    stopCarrying();
  }
  showCurtain();
}

function onEvent({ refusal, notice, found }) {
  if (found) showFound(found);
  else toast(refusal ?? notice, refusal ? "refusal" : "");
}

startCamera(sharpenAll);
startDialogs();
startKeys();
startLobby();
startPanels();
startPointer();
addEventListener("resize", () => show({}));
connect(show, onEvent);
