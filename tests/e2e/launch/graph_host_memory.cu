// A graph's copies read ordinary host memory in their turn, after the host node that writes it.
#include <cstdio>
#include <unistd.h>

int produced, relayed, result;

void produce(void *) { usleep(20000), produced += 5; }

int main() {
    int *device;
    cudaMalloc(&device, sizeof(int));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaGraph_t graphs[2];
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaLaunchHostFunc(stream, produce, nullptr);
    cudaMemcpyAsync(device, &produced, sizeof(int), cudaMemcpyHostToDevice, stream);
    cudaStreamEndCapture(stream, &graphs[0]);

    cudaGraphNode_t nodes[3];
    cudaHostNodeParams host = {produce, nullptr};
    cudaGraphCreate(&graphs[1], 0);
    cudaGraphAddHostNode(&nodes[0], graphs[1], nullptr, 0, &host);
    cudaGraphAddMemcpyNode1D(&nodes[1], graphs[1], &nodes[0], 1, &relayed, &produced, sizeof(int), cudaMemcpyHostToHost);
    cudaGraphAddMemcpyNode1D(&nodes[2], graphs[1], &nodes[1], 1, device, &relayed, sizeof(int), cudaMemcpyHostToDevice);

    for (cudaGraph_t graph : graphs) {
        cudaGraphExec_t exec;
        cudaGraphInstantiate(&exec, graph, 0);
        for (int round = 0; round < 2; round++) {
            int status = cudaGraphLaunch(exec, stream);
            cudaMemcpy(&result, device, sizeof(int), cudaMemcpyDeviceToHost);
            printf("status %d result %d\n", status, result);
        }
    }
}
