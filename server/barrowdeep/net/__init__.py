"""Websocket connections, their limits, and the running world behind them."""
