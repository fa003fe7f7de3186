"""Sizes and parameter counts of dense and convolutional layers."""


def output_width(size: int, kernel: int, padding: int = 0, stride: int = 1) -> int:
    """⌊(H − K + 2P)/S⌋ + 1, with `padding` on each side."""
    return (size - kernel + 2 * padding) // stride + 1


def conv_parameters(kernel: int, channels: int, filters: int) -> int:
    """F(CK² + 1): square filters across all channels, each with a bias."""
    return filters * (channels * kernel**2 + 1)


def dense_parameters(inputs: int, outputs: int) -> int:
    """A weight for each pair, and a bias for each output."""
    return (inputs + 1) * outputs


RECURRENT_BLOCKS = {"rnn": 1, "gru": 3, "lstm": 4}
"""How many gates and candidates a cell has, each with weights and biases of its own."""


def recurrent_block_parameters(inputs: int, hidden: int, biases: int) -> int:
    """h(d + h + b): weights from the input and from the previous state, and b bias vectors."""
    return hidden * (inputs + hidden + biases)


def window(unit: int, kernel: int, stride: int) -> range:
    """The positions that one output of an unpadded layer reads, all counted from 0."""
    return range(unit * stride, unit * stride + kernel)
