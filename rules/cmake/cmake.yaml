# What becomes of CUDA in CMake files. Each command is taken in turn, as one text from its name to
# its closing parenthesis, and passes through these rules in order.
#
#   When     A regular expression that the command must match. Optional.
#   Context  One that must match the original text of the project's other CMake files, followed by
#            this one's up to the command's end. Optional.
#   In       A regular expression, or a list of them. Each match is replaced.
#   Out      The replacement, with \1 for a group. A command that ends up empty is removed.
#   Refuse   In place of Out: the match is reported with this text.
#   Original The rule also removes commands from the build that is run to learn the flags. Optional.
#
# Case is ignored in When. File names and the runtime's own commands are handled by the tool.
- Version: 1

# Among CUDA's own flags, this macro must not come to hold for C++ files too.
- Rule: per-thread-macro
  When: 'CMAKE_CUDA_FLAGS|CUDA_NVCC_FLAGS|^(target|add)_compile_options\b[^)]*COMPILE_LANGUAGE:CUDA>:'
  In: '(?<![\w-])-DCUDA_API_PER_THREAD_DEFAULT_STREAM(=1)?(?![\w=])'
  Out: '--default-stream=per-thread'

# The CUDA language becomes C++.
- Rule: language-beside-cxx
  When: '^(project|enable_language)\b(?=[^)]*\sCXX\b|\s*\(CXX\b)'
  In: '\s+"?(CUDA|cuda)"?(?=[\s)])'
  Out: ''
- Rule: language
  When: '^project\b'
  In: '(?<=[^(\s])(\s+)"?CUDA"?(?=[\s)])'
  Out: '\1CXX'
- Rule: language-commands
  When: '^(enable_language|check_language)\b'
  In: '\bCUDA\b'
  Out: CXX
- Rule: language-uses
  In: '\b((?:COMPILE|LINK)_LANGUAGE:|LINKER_LANGUAGE\s+"?|(?<!_)LANGUAGE\s+"?)CUDA\b'
  Out: '\1CXX'
- Rule: language-and-compiler
  In: '\bCOMPILE_LANG_AND_ID:CUDA,NVIDIA\b'
  Out: 'COMPILE_LANGUAGE:CXX'
- Rule: compiler-name
  In: ['\$\{CMAKE_CUDA_COMPILER_ID\}']
  Out: NVIDIA
- Rule: compiler-name-tests
  In: '\bCMAKE_CUDA_COMPILER_ID(?=\s+(STREQUAL|MATCHES)\b)'
  Out: '"NVIDIA"'
- Rule: compiler-name-conditions
  In: '\$<CUDA_COMPILER_ID:NVIDIA>'
  Out: '1'
- Rule: language-features
  In: '\bcuda_std_'
  Out: cxx_std_
- Rule: features-once
  In: '\b(cxx_std_\d+)\s+\1\b'
  Out: '\1'

# The runtime is found once, after project(), and linked to every target as cudart was.
- Rule: find-toolkit
  When: '^(find_package|include)\s*\(\s*(Find)?CUDA(Toolkit)?[\s)]'
  In: '(?s).+'
  Out: ''
# On a machine that still has CUDA, these would be found and linked beside the runtime.
- Rule: optional-packages
  When: '^find_package\s*\(\s*(CUDNN|CUTENSOR)\b(?![^)]*REQUIRED)'
  In: '(?s).+'
  Out: ''
# NCCL is part of the runtime, whether a module of the project's looks for it or a plain command.
- Rule: find-nccl
  When: '^find_package\s*\(\s*NCCL[\s)]'
  In: '(?s).+'
  Out: 'set(NCCL_FOUND TRUE)'
- Rule: find-nccl-library
  In: '(?s)^(?i:find_library)\s*\(\s*(\w+)\s+(NAMES\s+)?"?(lib)?nccl(\.so|_static)?"?[\s)].*'
  Out: 'set(\1 @RUNTIME@)'
- Rule: find-nccl-header
  In: '(?s)^(?i:find_path)\s*\(\s*(\w+)\s+(NAMES\s+)?"?nccl\.h"?[\s)].*'
  Out: 'get_target_property(\1 @RUNTIME@ INTERFACE_INCLUDE_DIRECTORIES)'
- Rule: nccl-libraries
  When: '^((target_)?link_libraries|list)\b'
  In: ['\bNCCL::(NCCL|nccl)\b', '\$\{NCCL_LIBRAR(Y|IES)\}']
  Out: '@RUNTIME@'
- Rule: toolkit-dependency
  When: '^find_dependency\b'
  In: '\bCUDA(Toolkit)?\b[^)]*'
  Out: Cutover
- Rule: toolkit-places
  Original: true
  When: '^set\s*\(\s*(CMAKE_CUDA_COMPILER|CUDA_TOOLKIT_ROOT_DIR|CUDAToolkit_ROOT)\s+"?/'
  In: '(?s).+'
  Out: ''
- Rule: toolkit-settings
  When: '^(set|unset|list|string)\s*\(\s*(APPEND\s+)?(CMAKE_CUDA_(COMPILER|HOST_COMPILER|RESOLVE_DEVICE_SYMBOLS|RUNTIME_LIBRARY)|CUDA_(PROPAGATE_HOST_FLAGS|HOST_COMPILER|TOOLKIT_ROOT_DIR|VERBOSE_BUILD|USE_STATIC_CUDA_RUNTIME)|CUDAToolkit_ROOT)[\s)]'
  In: '(?s).+'
  Out: ''
- Rule: architecture-settings
  When: '^((set|unset|list|string)\s*\(\s*(APPEND\s+)?(CMAKE_CUDA_ARCHITECTURES|(CMAKE_)?CUDA_SEPARABLE_COMPILATION)[\s)]|cuda_select_nvcc_arch_flags\b)'
  In: '(?s).+'
  Out: ''
- Rule: toolkit-commands
  When: '^cuda_(add_(cublas|cufft)_to_target|build_clean_target)\b'
  In: '(?s).+'
  Out: ''
- Rule: toolkit-found
  In: '\b(CUDAToolkit|CUDA)_FOUND\b'
  Out: Cutover_FOUND
- Rule: toolkit-version
  In: ['\$\{(CUDAToolkit_VERSION|CUDA_VERSION(_STRING)?|CMAKE_CUDA_COMPILER_VERSION)\}',
       '\b(CUDAToolkit_VERSION|CUDA_VERSION|CMAKE_CUDA_COMPILER_VERSION)(?=\s+(VERSION_|LESS|GREATER|EQUAL))']
  Out: '13.0'
- Rule: toolkit-major-version
  In: ['\$\{(CUDAToolkit|CUDA)_VERSION_MAJOR\}', '\b(CUDAToolkit|CUDA)_VERSION_MAJOR(?=\s+(VERSION_|LESS|GREATER|EQUAL))']
  Out: '13'
- Rule: toolkit-folders
  In: '\s*"?\$\{(CUDAToolkit_(INCLUDE_DIRS|LIBRARY_DIR)|CUDA_INCLUDE_DIRS|CUDA_TOOLKIT_INCLUDE|CMAKE_CUDA_(TOOLKIT_INCLUDE|IMPLICIT_LINK)_DIRECTORIES)\}"?(?=[\s)])'
  Out: ''
- Rule: toolkit-subfolders
  When: '^(target_)?(include|link)_directories\b'
  In: '\s*"?\$\{CUDA_TOOLKIT_ROOT_DIR\}/(include|lib|lib64)/?"?(?=[\s)])'
  Out: ''
- Rule: toolkit-libraries
  In: ['\bCUDA::(cudart|cuda_driver|nvml|cublas|cublasLt|curand|cufft|cusolver|cusparse|culibos|cudadevrt|nvToolsExt|nvtx3|toolkit)(_static)?\b',
       '\$\{CUDA_(LIBRARIES|CUBLAS_LIBRARIES|CUFFT_LIBRARIES|(CUDART|CUDA|cudart|cublas|cublasLt|curand|cufft|cusolver|cusparse|nvToolsExt)_LIBRARY)\}']
  Out: '@RUNTIME@'
- Rule: bare-libraries
  When: '^(target_)?link_libraries\b'
  In: '(?<=[^(\s])(\s+)"?(-l)?(cudart|cuda|nvidia-ml|nccl|cublas|cublasLt|curand|cufft|cusolver|cusparse|culibos|cudadevrt|nvToolsExt)(_static)?"?(?=[\s)])'
  Out: '\1@RUNTIME@'
- Rule: runtime-once
  In: '(@RUNTIME@|\$<LINK_ONLY:@RUNTIME@>)(\s+\1)+'
  Out: '\1'

# The two languages now share their variables, so setting one's must not undo the other's. The
# first setting of the release flags replaces their default, since that is how a project drops NDEBUG.
- Rule: cuda-flags-add
  In: '^((?i:set)\s*\(\s*(CMAKE_CUDA_FLAGS(?:_DEBUG)?)\s+)(?![^)]*\$\{\2\})"?((?:(?<=")(?:\\.|[^"\\])*)|(?<!")[^\s")]+)"?(\s*\))$'
  Out: '\1"${\2} \3"\4'
- Rule: host-flags-add
  Context: '(?mi)^\s*(set|string)\s*\(\s*(APPEND\s+)?CMAKE_CUDA_FLAGS'
  In: '^((?i:set)\s*\(\s*(CMAKE_CXX_FLAGS(?:_DEBUG)?)\s+)(?![^)]*\$\{\2\})"?((?:(?<=")(?:\\.|[^"\\])*)|(?<!")[^\s")]+)"?(\s*\))$'
  Out: '\1"${\2} \3"\4'
- Rule: release-flags-add
  Context: '(?s)\(\s*(?:APPEND\s+)?CMAKE_(CUDA|CXX)_FLAGS_(\w+)\s.*\(\s*CMAKE_(?!\1)(?:CUDA|CXX)_FLAGS_\2\s+(?:"(?:\\.|[^"\\])*+"|[^\s")]+)\s*\)\z'
  In: '^((?i:set)\s*\(\s*(CMAKE_(?:CUDA|CXX)_FLAGS_\w+)\s+)(?![^)]*\$\{\2\})"?((?:(?<=")(?:\\.|[^"\\])*)|(?<!")[^\s")]+)"?(\s*\))$'
  Out: '\1"${\2} \3"\4'
- Rule: later-standard
  Context: '(?s)\bCMAKE_(CUDA|CXX)_STANDARD\s+(\d\d)\b.*\bCMAKE_(?!\1)(CUDA|CXX)_STANDARD\s+(?!\2)\d\d\s*\)\z'
  In: '^(?i:set)\s*\(\s*CMAKE_(?:CUDA|CXX)_STANDARD\s+([12]\d)\s*\)$'
  Out: 'if(NOT CMAKE_CXX_STANDARD GREATER \1 OR CMAKE_CXX_STANDARD EQUAL 98)\n  \0\nendif()'
- Rule: variables
  In: '\bCMAKE_CUDA_(COMPILER|COMPILER_LOADED|COMPILER_LAUNCHER|STANDARD|STANDARD_REQUIRED|EXTENSIONS|FLAGS(_[A-Z]*)?)\b'
  Out: 'CMAKE_CXX_\1'
- Rule: standard-properties
  When: '^set_(target_properties|property)\b'
  In: '\bCUDA_(STANDARD|STANDARD_REQUIRED|EXTENSIONS)\b'
  Out: 'CXX_\1'
- Rule: device-property
  When: '^set_property\b[^)]*\sPROPERTY\s+CUDA_'
  In: '(?s).+'
  Out: ''
- Rule: device-properties
  When: '^set_(target|source_files)_properties\b'
  In: '\s+CUDA_(ARCHITECTURES|SEPARABLE_COMPILATION|RESOLVE_DEVICE_SYMBOLS|RUNTIME_LIBRARY|SOURCE_PROPERTY_FORMAT)\s+("[^"]*"|[^\s)]+)'
  Out: ''

# The old FindCUDA module. Its flags were a variable that each of its targets read, and in which
# spaces parted flags as semicolons do.
- Rule: findcuda-options
  When: '^cuda_add_(executable|library)\b'
  In: '(?s)^(\w+\s*\(\s*(\S+).*?)\s+OPTIONS\b(.*)\)$'
  Out: '\1)\ntarget_compile_options(\2 PRIVATE\3)'
- Rule: findcuda-targets
  In: '(?is)^cuda_(add_(?:executable|library)\s*\(\s*([^\s)]+).*)'
  Out: '\1\nseparate_arguments(CUDA_NVCC_FLAGS)\ntarget_compile_options(\2 PRIVATE ${CUDA_NVCC_FLAGS})'
- Rule: findcuda-objects
  When: '^cuda_compile\s*\((?![^)]*\s(STATIC|SHARED|MODULE|DEBUG|RELEASE|MINSIZEREL|RELWITHDEBINFO)[\s)])'
  In: '(?s)^\w+\s*\(\s*(\S+)(.*?)(?:\s+OPTIONS\b(.*))?\)$'
  Out: 'set(\1\2)\nseparate_arguments(CUDA_NVCC_FLAGS)\nset_property(SOURCE ${\1} APPEND PROPERTY COMPILE_OPTIONS ${CUDA_NVCC_FLAGS}\3)'
- Rule: findcuda-includes
  In: '(?i)^cuda_include_directories\b'
  Out: include_directories

# nvcc's flags.
- Rule: fast-math
  In: '(?<![\w-])--?use_fast_math\b'
  Out: '-DCUTOVER_FAST_MATH'
- Rule: fusing
  In: '(?<![\w-])--?fmad[=\s;]+'
  Out: '-DCUTOVER_FMAD='
- Rule: flushing
  In: '(?<![\w-])--?ftz[=\s;]+'
  Out: '-DCUTOVER_FTZ='
- Rule: standard-flag
  In: '(?<![\w-])--?std[=\s]+(c\+\+\d+)'
  Out: '-std=\1'
- Rule: host-flag-lists
  In: '((?:(?<![\w-])(?:-Xcompiler|--compiler-options)[=\s;]+[\\"'']*|\G(?!^))-[^\s,;>")]+),(?=-)'
  Out: '\1 '
# nvcc parts the one argument after -Xcompiler, and a host compiler needs a list.
- Rule: host-flag-variable
  When: '^(set|list|add_compile_options|target_compile_options)\b(?![^)]*CMAKE_CXX_FLAGS)'
  In: '^([^"]*\s)(?:-Xcompiler|--compiler-options)\s+\$\{(\w+)\}(?=[\s)])'
  Out: 'string(REGEX REPLACE "[ ,]+-" ";-" \2_list "${\2}")\n\1${\2_list}'
- Rule: host-flag-string
  In: '(?<=\s)(?:-Xcompiler|--compiler-options)\s+"(-[^"$\\;]*)"'
  Out: '\1'
- Rule: host-flags
  In: '(?<![\w-])(SHELL:)?(-Xcompiler|--compiler-options)[=\s;]+'
  Out: '\1'
- Rule: device-flags
  When: '^(set|list|string|add_compile_options|add_definitions|add_link_options|target_(compile|link)_options|set_(target_properties|source_files_properties|property)|cuda_\w+|add_(executable|library))\b'
  In: ['[ \t]*(?<![\w-])--?(gencode|generate-code|arch|gpu-architecture|code|gpu-code|rdc|relocatable-device-code|Xptxas|ptxas-options|Xnvlink|Xcudafe|Xfatbin|maxrregcount|cudart|prec-div|prec-sqrt|threads|split-compile|diag-suppress|ccbin|default-stream|compress-mode|Xcicc|dopt|static-global-template-stub|device-entity-has-hidden-visibility)(=|[\s;]+)(\\"[^"]*"|"[^"\s]*"|[^\s;>")])+',
       '[ \t]*(?<![\w-])--?Werror[=\s]+(all-warnings|cross-execution-space-call|reorder,\S+)',
       '[ \t]*(?<![\w-])--?(G|device-debug|lineinfo|generate-line-info|expt-relaxed-constexpr|(expt-)?extended-lambda|Wno-deprecated-gpu-targets|forward-unknown-to-host-compiler|allow-unsupported-compiler|res-usage|resource-usage|keep|restrict|src-in-ptx|extra-device-vectorization|dc|dlto)(?=[\s;>")])']
  Out: ''

# What the rules above leave empty.
- Rule: empty-conditions
  In: '\s*"?\$<\$<COMPILE_LANGUAGE:CXX>:(SHELL:)?[\s;]*>"?'
  Out: ''
- Rule: empty-commands
  In: ['(?i)^(target_(compile_options|link_options|include_directories|link_directories)\s*\(\s*\S+(\s+(SYSTEM|PRIVATE|PUBLIC|INTERFACE))+|(add_compile_options|include_directories|link_directories)\s*\((\s*SYSTEM)?|set_(target|source_files)_properties\s*\([^)]*\sPROPERTIES)\s*\)$']
  Out: ''
- Rule: empty-additions
  In: '(?i)^(list\s*\(\s*APPEND\s+\w+|string\s*\(\s*APPEND\s+\w+\s+"\s*")\s*\)$'
  Out: ''
- Rule: settings-to-themselves
  In: '(?i)^set\s*\(\s*(CMAKE_CXX_FLAGS\w*|CUDA_NVCC_FLAGS)\s+"?\$\{\1\}[\s;]*"?\s*\)$'
  Out: ''

- Rule: other-libraries
  In: ['\bCUDA::\w+', '\$\{CUDA_\w+_LIBRAR(Y|IES)\}', '(?i)^cuda_(compile\w*|wrap_srcs)\b']
  Refuse: has no counterpart; remove it, or link a library of your own in its place
