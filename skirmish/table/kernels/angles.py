"""The sines of `arithmetic`, compiled, since making a table takes thousands."""

from numba.extending import register_jitable

from skirmish.arithmetic import cos_sin as plain_cos_sin
from skirmish.arithmetic import series
from skirmish.arithmetic import sin as plain_sin
from skirmish.table.kernels import kernel

register_jitable(series)
register_jitable(plain_cos_sin)
cos_sin, sin = kernel(plain_cos_sin), kernel(plain_sin)
