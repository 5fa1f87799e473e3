"""The simulated table behind TTS's External Editor API, on loopback ports of its own choosing."""

import json
import socket
import socketserver
import threading

from pnp.simtable.table import Table


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class StandIn(socketserver.TCPServer):
    def __init__(self, save):
        super().__init__(("127.0.0.1", 0), Handler)
        self.save, self.listen, self.table = save, free_port(), None
        self.ports = "--port", self.server_address[1], "--listen", self.listen
        self.is_deaf = False
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, kind, **fields):
        with socket.create_connection(("127.0.0.1", self.listen)) as editor:
            editor.sendall(json.dumps({"messageID": kind, **fields}, indent=2).encode())

    def send_scripts(self):
        held = {"script": self.save["LuaScript"], "ui": self.save["XmlUI"]}
        other = {"name": "Pawn", "guid": "a0b2d5", "script": "-- a pawn's"}
        self.answer(1, scriptStates=[other, {"name": "Global", "guid": "-1", **held}])

    def take(self, message):
        if message["messageID"] == 0:
            self.send_scripts()
        elif message["messageID"] == 1:
            [state] = message["scriptStates"]
            assert state["guid"] == "-1"
            self.save = self.save | {"LuaScript": state["script"], "XmlUI": state["ui"]}
            self.table = Table(self.save)
            self.send_scripts()
            for said in self.table.messages:
                self.answer(2, message=said.text)
            for fault in self.table.faults:
                error = f"chunk_3:({fault.line},4-8): {fault.message}"
                self.answer(3, error=error, guid="-1", errorMessagePrefix="Error in Global: ")
        elif "Info.name" in message["script"]:  # which the simulated table lacks
            self.answer(5, returnValue=self.save["GameMode"])
        else:
            self.answer(5, returnValue=self.table.evaluate(message["script"]))
            self.table.settle(600)


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        message = json.load(self.rfile)
        if not self.server.is_deaf:
            self.server.take(message)
