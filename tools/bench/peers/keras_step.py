"""One Keras training step of an encoder and decoder, as a graph or through XLA, whichever is faster."""
import numpy as np
import tensorflow as tf
from side import fastest, parameters, serve

given = parameters()
options = given["options"]
tf.config.threading.set_intra_op_parallelism_threads(options["threads"])
tf.config.threading.set_inter_op_parallelism_threads(options["threads"])
layers = tf.keras.layers
x, y, flat = (np.fromfile(given["files"][name], np.float32) for name in ("x", "y", "weights"))
samples, steps, inputs, [units], decoder = given["samples"], given["steps"], options["inputs"], options["units"], options["decoder"]
x, y = tf.constant(x.reshape(samples, steps, inputs)), tf.constant(y.reshape(samples, -1, 1))


def trainer(xla):
    if options["cell"] == "convlstm":
        frames = layers.Reshape((steps // options["frame"], options["frame"], inputs))
        encoder = [frames, layers.ConvLSTM1D(units, options["kernel"]), layers.Flatten()]
    else:
        encoder = [layers.LSTM(units)]
    decoding = [layers.RepeatVector(len(decoder["steps"])), layers.LSTM(decoder["units"], return_sequences=True)]
    model = tf.keras.Sequential([layers.Input((steps, inputs)), *encoder, *decoding, layers.Dense(1)])
    trained = model.trainable_weights
    for variable, values in zip(trained, np.split(flat, np.cumsum([np.prod(one.shape) for one in trained]))):
        variable.assign(values.reshape(variable.shape))
    adam = tf.keras.optimizers.Adam(epsilon=1e-10)

    @tf.function(jit_compile=xla)
    def step():
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(model(x, training=True) - y))
        adam.apply(tape.gradient(loss, trained), trained)
        return loss

    return lambda: float(step())


graph, compiled = trainer(False), trainer(True)
answer = [graph() for _ in range(5)]
serve("Keras", answer, fastest([graph, compiled]))
