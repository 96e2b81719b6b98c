// Times a complex multiply kernel with nothing of clstudy's: plain buffers, launches in a loop, and
// the host's clock. Prints the seconds that one launch takes, for each repetition.

#include <CL/opencl.hpp>
#include <chrono>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>

namespace {

cl::Device device_named(const std::string& name) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (device.getInfo<CL_DEVICE_NAME>() == name) return device;
    }
  }
  throw std::runtime_error("no device is named " + name);
}

cl::Buffer random_buffer(const cl::Context& context, std::size_t floats, unsigned seed) {
  std::vector<float> values(floats);
  std::minstd_rand engine(seed);
  std::uniform_real_distribution<float> uniform(-1, 1);
  for (float& value : values) value = uniform(engine);
  return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, floats * sizeof(float), values.data()};
}

void time_kernel(const std::vector<std::string>& words) {
  const cl::Context context(device_named(words.at(0)));
  const cl::CommandQueue queue(context);
  std::ostringstream source;
  source << std::ifstream(words.at(1)).rdbuf();
  cl::Kernel kernel(cl::Program(context, source.str(), true), "complex_multiply");
  const std::size_t n = std::stoul(words.at(2));
  const cl::NDRange global(std::stoul(words.at(3)));
  const cl::NDRange local(std::stoul(words.at(4)));
  const int launches = std::stoi(words.at(5));
  std::vector<cl::Buffer> buffers;
  for (cl_uint i = 0; i < 3; ++i)
    kernel.setArg(i, buffers.emplace_back(random_buffer(context, 2 * n, i + 1)));
  kernel.setArg(3, static_cast<cl_uint>(n));
  kernel.setArg(4, 0.5F);

  // The first repetition warms up.
  for (int repetition = 0; repetition <= std::stoi(words.at(6)); ++repetition) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; ++i)
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);
    queue.finish();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (repetition > 0) std::cout << elapsed.count() / launches << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) try {
  time_kernel({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what()
            << "\nusage: bare_loop DEVICE KERNEL.cl N GLOBAL LOCAL LAUNCHES REPETITIONS\n";
  return 2;
}
