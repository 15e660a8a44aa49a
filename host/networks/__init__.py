"""The one way to run a network: published weights and an adapter, as a graph on ONNX Runtime."""
