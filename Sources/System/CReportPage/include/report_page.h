// The files of Resources/Report, built in so that the program needs nothing beside it.
#pragma once

const char *_Nonnull riffle_report_html(void);
const char *_Nonnull riffle_report_css(void);
const char *_Nonnull riffle_report_js(void);
