"""Our networks in PyTorch, with the same weights. LSTMs and convolutions run on oneDNN."""
import numpy as np
import torch
from torch import nn


class Weights:
    """Hands out our flat weights as parameters. Our matrices are the transposes of PyTorch's."""

    def __init__(self, values):
        self.rest, self.trained = values, []

    def fill(self, parameter, order=None):
        values, self.rest = self.rest[: parameter.numel()], self.rest[parameter.numel() :]
        values = values.view(parameter.shape[::-1]).permute(*reversed(range(parameter.dim())))
        parameter.data.copy_(torch.cat([values.chunk(len(order))[gate] for gate in order]) if order else values)
        self.trained.append(parameter)

    def recurrent(self, cell, inputs, units):
        layer = {"lstm": nn.LSTM, "gru": nn.GRU, "rnn": nn.RNN}[cell](inputs, units)
        # Only our GRU has two biases, and its first two gates are the other way round.
        layer.bias_hh_l0.requires_grad_(cell == "gru").data.zero_()
        for parameter in layer.parameters():
            if parameter.requires_grad:
                self.fill(parameter, (1, 0, 2) if cell == "gru" else None)
        return layer

    def convolutional(self, inputs, filters, frame, kernel):
        of_input = nn.Conv1d(inputs, 4 * filters, kernel)
        of_hidden = nn.Conv1d(filters, 4 * filters, kernel, padding=kernel // 2, bias=False)
        for parameter in (of_input.weight, of_hidden.weight, of_input.bias):
            self.fill(parameter)

        def encode(x):
            frames = x.view(-1, frame, *x.shape[1:]).permute(0, 2, 3, 1)
            hidden = memory = None
            for sums in of_input(frames.flatten(0, 1)).chunk(len(frames)):
                i, f, c, o = (sums if hidden is None else sums + of_hidden(hidden)).chunk(4, 1)
                memory = i.sigmoid() * c.tanh() + (0 if hidden is None else f.sigmoid() * memory)
                hidden = o.sigmoid() * memory.tanh()
            return hidden.transpose(1, 2).flatten(1)

        return encode


def prepare(given):
    """Returns the network, which takes [step][sample][input], its trained parameters, and x and y as they were saved."""
    options = given["options"]
    torch.set_num_threads(options["threads"])
    torch.set_flush_denormal(True)
    x, y, flat = (torch.from_numpy(np.fromfile(given["files"][name], np.float32)) for name in ("x", "y", "weights"))
    weights, [width], decoder = Weights(flat), options["units"], options.get("decoder")
    if options["cell"] == "convlstm":
        encode = weights.convolutional(options["inputs"], width, options["frame"], options["kernel"])
        width *= options["frame"] - options["kernel"] + 1
    else:
        encoder = weights.recurrent(options["cell"], options["inputs"], width)
        encode = lambda windows: encoder(windows)[0][-1]
    decode = decoder and weights.recurrent("lstm", width, decoder["units"])
    head = nn.Linear(decoder["units"] if decoder else width, 1)
    weights.fill(head.weight)
    weights.fill(head.bias)

    def network(windows):
        if options.get("sequences"):
            return head(encoder(windows)[0])[..., 0].t()
        hidden = encode(windows)
        return head(decode(hidden.expand(len(decoder["steps"]), -1, -1))[0])[..., 0].t() if decoder else head(hidden)

    return network, weights.trained, x.view(-1, options["inputs"]), y.view(given["samples"], -1)
