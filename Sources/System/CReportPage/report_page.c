#include "report_page.h"

const char *riffle_report_html(void) {
  static const unsigned char text[] = {
#embed "../../../Resources/Report/report.html"
    , 0};
  return (const char *)text;
}

const char *riffle_report_css(void) {
  static const unsigned char text[] = {
#embed "../../../Resources/Report/report.css"
    , 0};
  return (const char *)text;
}

const char *riffle_report_js(void) {
  static const unsigned char text[] = {
#embed "../../../Resources/Report/report.js"
    , 0};
  return (const char *)text;
}
