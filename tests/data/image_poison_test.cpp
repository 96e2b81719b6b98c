#include <CL/cl.h>

#include <array>

#include "base/text.hpp"
#include "fixtures.hpp"

namespace clstudy::data {
namespace {

struct ChannelType {
  cl_channel_type code;
  const char* name;
  const char* pixel;
};

cl_context context_with_images() {
  std::array<cl_platform_id, 16> platforms{};
  cl_uint count = 0;
  clGetPlatformIDs(platforms.size(), platforms.data(), &count);
  for (cl_uint i = 0; i < count && i < platforms.size(); ++i) {
    cl_device_id device = nullptr;
    cl_bool images = CL_FALSE;
    if (clGetDeviceIDs(platforms.at(i), CL_DEVICE_TYPE_CPU, 1, &device, nullptr) != CL_SUCCESS)
      continue;
    clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images, nullptr);
    if (images == CL_TRUE) return clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  }
  return nullptr;
}

TEST(Poison, SurvivesARoundTripThroughImages) {
  cl_context context = context_with_images();
  ASSERT_NE(context, nullptr) << "no CPU device has images; install PoCL";
  std::array<cl_device_id, 1> devices{};
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, static_cast<void*>(devices.data()),
                   nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, devices[0], 0, nullptr);
  const std::vector<ChannelType> types = {
      {CL_UNORM_INT8, "UNORM_INT8", "uchar4"},     {CL_UNORM_INT16, "UNORM_INT16", "ushort4"},
      {CL_SNORM_INT8, "SNORM_INT8", "char4"},      {CL_SNORM_INT16, "SNORM_INT16", "short4"},
      {CL_SIGNED_INT8, "SIGNED_INT8", "char4"},    {CL_UNSIGNED_INT8, "UNSIGNED_INT8", "uchar4"},
      {CL_SIGNED_INT16, "SIGNED_INT16", "short4"}, {CL_UNSIGNED_INT16, "UNSIGNED_INT16", "ushort4"},
      {CL_SIGNED_INT32, "SIGNED_INT32", "int4"},   {CL_UNSIGNED_INT32, "UNSIGNED_INT32", "uint4"},
      {CL_HALF_FLOAT, "HALF_FLOAT", "half4"},      {CL_FLOAT, "FLOAT", "float4"}};
  for (const ChannelType& type : types) {
    const Data data = image(type.pixel, {5, 3}, "RGBA", type.name);
    const cl_image_format format{CL_RGBA, type.code};
    const cl_image_desc shape{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 5, .image_height = 3};
    cl_mem memory = clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, nullptr, nullptr);
    if (memory == nullptr && contains(type.name, "SNORM")) continue;  // These are optional.
    ASSERT_NE(memory, nullptr) << type.name;
    for (const Poison which : {Poison::first, Poison::second}) {
      const std::array<std::size_t, 3> origin = {0, 0, 0};
      const std::array<std::size_t, 3> region = {5, 3, 1};
      const Bytes sent = bytes_of(data, poison(data, which));
      Bytes back(sent.size());
      clEnqueueWriteImage(queue, memory, CL_TRUE, origin.data(), region.data(), 0, 0, sent.data(),
                          0, nullptr, nullptr);
      clEnqueueReadImage(queue, memory, CL_TRUE, origin.data(), region.data(), 0, 0, back.data(), 0,
                         nullptr, nullptr);
      EXPECT_EQ(back, sent) << type.name;
    }
    clReleaseMemObject(memory);
  }
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}

}  // namespace
}  // namespace clstudy::data
