"""PyTorch's outputs for windows that slide by one row, in batches of whichever size is fastest."""
import torch
from side import fastest, parameters, serve
from torch_networks import prepare

given = parameters()
network, _, rows, _ = prepare(given)
windows = rows.unfold(0, given["samples"], 1).transpose(1, 2)


def in_batches(size):
    if size >= given["samples"]:
        return lambda: network(windows)
    return lambda: torch.cat([network(batch) for batch in windows.split(size, 1)])


with torch.inference_mode():
    predict = fastest([in_batches(size) for size in (64, 256, 1024, 8192)])
    serve("PyTorch", predict()[::100, 0].tolist(), predict)
