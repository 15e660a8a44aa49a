"""Where training runs: on a GPU if there is one."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_HAS_BFLOAT16 = DEVICE.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16")
PRODUCTS = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32  # matrix products are nearly all of the work
