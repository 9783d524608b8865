"""The sidebar panel: its websocket commands, one subject a file, and the page that calls them."""
