"""The order in which entities with a Layer are drawn."""

from ecsgame.core.schedule import System
from ecsgame.errors import InvalidValueError
from ecsgame.render.layers import Layer


class ZOrderSystem(System):
    """Reads and edits the order. It follows from the Layers alone, so a tick spends nothing on it."""

    stage = "order"

    def order(self) -> list[int]:
        return [entity for entity, _ in self._layers()]

    def index(self, entity: int) -> int:
        self._require_layer(entity)
        return self.order().index(entity)

    def set_index(self, entity: int, index: int) -> None:
        moved = self._require_layer(entity)
        layers = self._layers()
        if not 0 <= index < len(layers):
            raise InvalidValueError(f"a draw index is from 0 to {len(layers) - 1} here, not {index}.")
        moved.z = layers[index][1].z
        layers = [pair for pair in layers if pair[0] != entity]
        layers.insert(index, (entity, moved))
        # The peers trade the sequences that they have, which keeps each one unique and below any later id.
        peers = [(other, layer) for other, layer in layers if layer.z == moved.z]
        sequences = sorted(layer.sequence or other for other, layer in peers)
        for (_, layer), sequence in zip(peers, sequences, strict=True):
            layer.sequence = sequence

    def _layers(self) -> list[tuple[int, Layer]]:
        layers = [(entity, layer) for entity, (layer,) in self.world.query(Layer)]
        return sorted(layers, key=lambda pair: (pair[1].z, pair[1].sequence or pair[0]))

    def _require_layer(self, entity: int) -> Layer:
        layer: Layer = self.world.get(entity, Layer)
        if not self.world.alive(entity):
            raise InvalidValueError(f"entity {entity} was despawned, so it is not drawn.")
        return layer
