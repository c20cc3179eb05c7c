"""Trains a small network to play the 8-puzzle on exact labels, and tests it on every board.

It needs scikit-learn, and takes about half a minute on two cores. Usage: python train.py
"""

import sys

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

import eight

BOARDS_PER_DISTANCE = 4000
EPOCHS = 20


def features(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Return 81 inputs for each board: for each cell, a 1 for the tile in it."""
    return np.eye(9, dtype=np.float32)[boards].reshape(len(boards), 81)


def main() -> None:
    # Few boards are near the goal, but every solution passes through them. A network that is
    # trained on uniform boards never learns the last moves, so draw as many at each distance.
    train = eight.random_boards(31 * BOARDS_PER_DISTANCE, distance=(1, 31), balanced=True, seed=1)

    # A board may have several best moves, so the network gives each move a score of its own.
    network = MLPClassifier((256, 128), batch_size=256, learning_rate_init=0.003, random_state=1)
    inputs, labels = features(train), eight.best_moves(train)
    for epoch in range(1, EPOCHS + 1):
        network.partial_fit(inputs, labels, classes=range(4))
        print(f"epoch {epoch} of {EPOCHS}: loss {network.loss_:.3f}", file=sys.stderr)

    def policy(boards: NDArray[np.uint8]) -> NDArray[np.intp]:
        scores = network.predict_proba(features(boards))
        return np.asarray(np.where(eight.legal_moves(boards), scores, -1).argmax(axis=1))

    boards, distances = eight.all_boards(3)
    is_best = eight.best_moves(boards)[np.arange(len(boards)), policy(boards)]
    is_solved = eight.evaluate(boards, policy, max_moves=60).solved
    seen = {board.tobytes() for board in train}
    is_new = np.array([board.tobytes() not in seen for board in boards]) & (distances > 0)

    print("distance  boards  unseen  best move  solved")
    groups = [(str(distance), distances == distance) for distance in range(1, 32)]
    for name, at in [*groups, ("unseen", is_new)]:
        shares = f"{is_new[at].mean():6.0%}  {is_best[at].mean():9.1%}  {is_solved[at].mean():6.1%}"
        print(f"{name:>8}  {at.sum():6}  {shares}")


if __name__ == "__main__":
    main()
