# Writes OUTPUT, a C++ file that defines what Assets.h declares.

function(embed Name)
  set(Text "")
  foreach(File IN LISTS ARGN)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/web/${File} Part)
    if(Part MATCHES "</script|</style|<!--|\\)asset\"")
      message(FATAL_ERROR "'${CMAKE_MATCH_0}' in ${File} cannot be embedded")
    endif()
    string(APPEND Text "${Part}")
  endforeach()
  file(APPEND ${OUTPUT} "const char acccc::${Name}[] = R\"asset(${Text})asset\";\n")
endfunction()

file(WRITE ${OUTPUT} "#include \"Report/Page/Assets.h\"\n")
embed(PageBody body.html)
embed(PageStyle page.css source.css plots.css)
# These share one scope, and main.js alone does anything when it is read.
embed(PageScript dom.js figures.js findings.js blocks.js syntax.js remarks.js
      generated.js source.js search.js hotspots.js roofline.js traffic.js
      lanes.js painter.js timeline.js keys.js main.js)
