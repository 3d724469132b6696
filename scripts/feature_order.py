"""An import contract that keeps the features in the order of `bot.features.FEATURES`."""

from importlinter.contracts.layers import LayersContract

from bot.features import FEATURES


class FeatureOrder(LayersContract):
    def __init__(self, name, session_options, contract_options):
        layers = list(reversed(FEATURES))
        # Being exhaustive, it also fails for a folder that is not in the list.
        options = {"containers": ["bot.features"], "layers": layers, "exhaustive": "true"}
        super().__init__(name, session_options, options)
