"""One PyTorch training step: LSTM on oneDNN, squared error, fused Adam."""
import numpy as np
import torch
from side import parameters, serve

given = parameters()
batch, steps, inputs, units = given["shape"]
torch.set_num_threads(given["threads"])
torch.set_flush_denormal(True)
x, y, weights = (torch.from_numpy(np.fromfile(given["files"][name], np.float32)) for name in ("x", "y", "weights"))
x, y = x.view(batch, steps, inputs).transpose(0, 1).contiguous(), y.view(batch, 1)

body, head = torch.nn.LSTM(inputs, units), torch.nn.Linear(units, 1)
trained = [body.weight_ih_l0, body.weight_hh_l0, body.bias_ih_l0, head.weight, head.bias]
# Ours has one bias for each gate, and its kernels are the transposes.
body.bias_hh_l0.requires_grad_(False).zero_()
for parameter, values in zip(trained, weights.split([p.numel() for p in trained])):
    parameter.data.copy_(values.view(parameter.shape[::-1]).t())
adam = torch.optim.Adam(trained, fused=True)


def step():
    adam.zero_grad()
    loss = torch.nn.functional.mse_loss(head(body(x)[0][-1]), y)
    loss.backward()
    adam.step()
    return loss.item()


serve("PyTorch", [step() for _ in range(5)], step)
