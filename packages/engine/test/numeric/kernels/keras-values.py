"""Writes keras-values.json: each architecture's outputs and gradients in Keras 3, from seeded weights."""
import json
import pathlib

import keras
import numpy as np
import tensorflow as tf
from keras import layers

SAMPLES, STEPS, INPUTS, OUTPUTS = 3, 8, 2, 2
random = np.random.default_rng(1)


def noise(*shape):
    return np.round(random.normal(0, 0.5, shape), 3).astype(np.float32)


class Leaky(layers.Layer):
    """A GRU whose update gate is a constant and whose reset gate is open."""

    def __init__(self, units):
        super().__init__()
        self.units = units

    def build(self, shape):
        self.own = [self.add_weight(size) for size in [(shape[-1], self.units), (self.units,) * 2] + [(self.units,)] * 2]
        self.gru = layers.GRU(self.units, reset_after=False, return_sequences=True, unroll=True, trainable=False)
        self.gru.build(shape)

    def call(self, x):
        kernel, recurrent, bias, leaks = self.own
        gates = [tf.pad(matrix, [[0, 0], [2 * self.units, 0]]) for matrix in (kernel, recurrent)]
        biases = tf.concat([-leaks, tf.fill([self.units], 40.0), bias], 0)
        return self.gru.stateless_call([], [*gates, biases, *self.gru.non_trainable_variables[3:]], x)[0]


class Peephole(layers.Layer):
    """TensorFlow's own LSTM with peepholes, which Keras lacks."""

    def __init__(self, units):
        super().__init__()
        self.units = units

    def build(self, shape):
        sizes = [(shape[-1] + self.units, 4 * self.units), (4 * self.units,)] + [(self.units,)] * 3
        self.own = [self.add_weight(size) for size in sizes]

    def call(self, x):
        w, b, wci, wcf, wco = self.own
        # Its gates are in the order i, c, f, o.
        w, b = (tf.concat([tf.split(one, 4, -1)[gate] for gate in (0, 2, 1, 3)], -1) for one in (w, b))
        zeros = tf.zeros([SAMPLES, self.units])
        hidden = tf.raw_ops.BlockLSTM(
            seq_len_max=STEPS, x=tf.transpose(x, [1, 0, 2]), cs_prev=zeros, h_prev=zeros, w=w, b=b,
            wci=wci, wcf=wcf, wco=wco, forget_bias=0, cell_clip=-1, use_peephole=True,
        ).h
        return tf.transpose(hidden, [1, 0, 2])


def stack(make, **options):
    return [make(4, **options), make(3, **options), layers.Lambda(lambda x: x[:, -1])]


def decoder(units):
    reads = layers.Lambda(lambda x: tf.gather(x, [0, 1, 4], axis=1))
    return [layers.RepeatVector(5), layers.LSTM(units, return_sequences=True), reads]


def convolution(frame, kernel):
    return [layers.Reshape((STEPS // frame, frame, INPUTS)), layers.ConvLSTM1D(3, kernel), layers.Flatten()]


two, whole, read = {"units": [4, 3]}, {"return_sequences": True}, {"decoder": {"units": 2, "steps": [1, 2, 5]}}
architectures = [
    ({"cell": "rnn", **two}, stack(layers.SimpleRNN, **whole)),
    ({"cell": "leaky", "learnTimeConstants": True, **two}, stack(Leaky)),
    ({"cell": "gru", **two}, stack(layers.GRU, **whole)),
    ({"cell": "gru", "reset": "before", **two}, stack(layers.GRU, reset_after=False, **whole)),
    ({"cell": "lstm", **two}, stack(layers.LSTM, **whole)),
    ({"cell": "lstm", "peepholes": True, **two}, stack(Peephole)),
    ({"cell": "lstm", "units": [3], **read}, [layers.LSTM(3), *decoder(2)]),
    ({"cell": "convlstm", "units": [3], "frame": 4, "kernel": 2}, convolution(4, 2)),
    ({"cell": "convlstm", "units": [3], "frame": 4, "kernel": 3, **read}, convolution(4, 3) + decoder(2)),
    ({"cell": "mlp", "frame": STEPS, **two}, [layers.Flatten(), layers.Dense(4, "tanh"), layers.Dense(3, "tanh")]),
]


def flat(arrays):
    return [float(f"{value:.8g}") for array in arrays for value in np.ravel(array)]


def measure(options, body):
    x = noise(SAMPLES, STEPS, INPUTS)

    def apply(values=tf.constant(x)):
        for layer in body:
            values = layer(values)
        return values

    body = [*body, layers.Dense(OUTPUTS)]
    y = noise(*apply().shape)
    variables = [variable for layer in body for variable in layer.trainable_weights]
    weights = [noise(*variable.shape) for variable in variables]
    for variable, values in zip(variables, weights):
        variable.assign(values)
    with tf.GradientTape() as tape:
        outputs = apply()
        loss = tf.reduce_mean((outputs - y) ** 2)
    arrays = {"weights": weights, "x": [x], "y": [y], "outputs": [outputs], "gradients": tape.gradient(loss, variables)}
    options = {**options, "inputs": INPUTS, "outputs": OUTPUTS}
    return json.dumps({"options": options, "steps": STEPS, **{name: flat(one) for name, one in arrays.items()}})


cases = ",\n".join(measure(*architecture) for architecture in architectures)
pathlib.Path(__file__).with_suffix(".json").write_text(f"[\n{cases}\n]\n")
print("Keras", keras.__version__)
