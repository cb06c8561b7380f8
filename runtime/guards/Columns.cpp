#include <acccc/generated.h>

bool acccc_columns_differ(long Low, long High, long OtherLow, long OtherHigh,
                          long Row) {
  const acccc_wide Length = Row < 0 ? -acccc_wide(Row) : Row;
  const acccc_wide Width = acccc_wide(High) - Low + 1;
  const acccc_wide OtherWidth = acccc_wide(OtherHigh) - OtherLow + 1;
  if (Width <= 0 || OtherWidth <= 0 || Width + OtherWidth > Length)
    return false;
  acccc_wide Start = (acccc_wide(OtherLow) - Low) % Length;
  if (Start < 0)
    Start += Length;
  return Start >= Width && Start + OtherWidth <= Length;
}
