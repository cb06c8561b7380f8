#ifndef ACCCC_REPORT_PAGE_ASSETS_H
#define ACCCC_REPORT_PAGE_ASSETS_H

namespace acccc {

// The files of web/, which Embed.cmake joins.
extern const char PageBody[];
extern const char PageStyle[];
extern const char PageScript[];

} // namespace acccc

#endif
