"""One PyTorch training step: squared error, fused Adam."""
import torch
from side import parameters, serve
from torch_networks import prepare

given = parameters()
network, trained, rows, y = prepare(given)
x = rows.view(given["samples"], given["steps"], -1).transpose(0, 1).contiguous()
adam = torch.optim.Adam(trained, fused=True)


def step():
    adam.zero_grad()
    loss = torch.nn.functional.mse_loss(network(x), y)
    loss.backward()
    adam.step()
    return loss.item()


serve("PyTorch", [step() for _ in range(5)], step)
