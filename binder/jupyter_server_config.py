"""Keep a Binder session small, however many notebooks are left open.

Past its memory limit Binder ends the session, files and all. Stopping the kernel that has been idle
longest costs only its variables: the notebook keeps its cells and outputs, and can be run again.
"""

import asyncio

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

MOST_KERNELS = 5


class FewKernels(AsyncMappingKernelManager):
    # A reloaded page asks for the kernels of all its tabs at once.
    one_at_a_time = asyncio.Lock()

    async def start_kernel(self, **options):
        async with self.one_at_a_time:
            kernels = sorted(self.list_kernels(), key=lambda kernel: kernel["last_activity"])
            idle = [kernel for kernel in kernels if kernel["execution_state"] != "busy"]
            for kernel in idle[: max(0, len(kernels) + 1 - MOST_KERNELS)]:
                await self.shutdown_kernel(kernel["id"])
            return await super().start_kernel(**options)


c = get_config()  # noqa: F821
c.ServerApp.kernel_manager_class = FewKernels
