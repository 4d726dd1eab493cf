"""A kernel connection that sends each picture at once."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Nagle's algorithm holds back small messages, which caps the frame rate of a drag.
        self.websocket_handler.set_nodelay(True)
        return super().connect()
