"""Settings for the Jupyter servers that the course starts: this folder is on JUPYTER_CONFIG_PATH.

This module is a server extension. `labconfig` fits jupyterlab-deck to today's JupyterLab, where
its slides otherwise scroll out of view and its keys do nothing, and enlarges the slides' type.
The deck steps cell by cell, so each key takes three steps: no slide has more than three cells.
"""

from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Nagle's algorithm holds back small messages, which halves the frame rate of a drag.
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def keep_pictures_only(notebook: dict[str, Any]) -> None:
    """Drop each widget that has a picture or caption to stand in for it.

    On a new kernel it would read "model not found". Saving widget state does not cure that:
    restoring it races with the kernel's start, and sometimes loses.
    """
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if {"image/png", "text/markdown"} & set(output.get("data", {})):
                output["data"].pop(WIDGET_VIEW, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures_only(model["content"])


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
    # Past this size an upload drops the connection without a word. The default is 10 MB.
    server.web_app.settings.setdefault("websocket_max_message_size", 200 * 2**20)
