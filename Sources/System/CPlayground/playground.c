#include "playground.h"

#include <string.h>

static const unsigned char index_html[] = {
#embed "../../../Resources/Playground/index.html"
  , 0};
static const unsigned char playground_css[] = {
#embed "../../../Resources/Playground/playground.css"
  , 0};
static const unsigned char playground_js[] = {
#embed "../../../Resources/Playground/playground.js"
  , 0};
static const unsigned char api_js[] = {
#embed "../../../Resources/Playground/api.js"
  , 0};
static const unsigned char editor_js[] = {
#embed "../../../Resources/Playground/editor.js"
  , 0};
static const unsigned char player_js[] = {
#embed "../../../Resources/Playground/player.js"
  , 0};
static const unsigned char element_js[] = {
#embed "../../../Resources/Playground/element.js"
  , 0};
static const unsigned char schema_js[] = {
#embed "../../../Resources/Playground/schema.js"
  , 0};
static const unsigned char outlines_js[] = {
#embed "../../../Resources/Playground/outlines.js"
  , 0};
static const unsigned char strip_js[] = {
#embed "../../../Resources/Playground/strip.js"
  , 0};
static const unsigned char link_js[] = {
#embed "../../../Resources/Playground/link.js"
  , 0};
// From Debian's libjs-codemirror.
static const unsigned char codemirror_js[] = {
#embed "/usr/share/javascript/codemirror/lib/codemirror.js"
  , '\n',
#embed "/usr/share/javascript/codemirror/mode/yaml/yaml.js"
  , '\n',
#embed "/usr/share/javascript/codemirror/addon/hint/show-hint.js"
  , '\n',
#embed "/usr/share/javascript/codemirror/addon/comment/comment.js"
  , '\n',
#embed "/usr/share/javascript/codemirror/addon/edit/matchbrackets.js"
  , 0};
static const unsigned char codemirror_css[] = {
#embed "/usr/share/javascript/codemirror/lib/codemirror.css"
  , '\n',
#embed "/usr/share/javascript/codemirror/addon/hint/show-hint.css"
  , 0};
static const unsigned char icon_svg[] = {
#embed "../../../Resources/Playground/icon.svg"
  , 0};
static const unsigned char openapi_json[] = {
#embed "../../../Resources/Playground/openapi.json"
  , 0};

const char *riffle_playground_file(const char *name) {
  static const struct {
    const char *name;
    const unsigned char *text;
  } files[] = {
    {"index.html", index_html}, {"playground.css", playground_css}, {"playground.js", playground_js},
    {"api.js", api_js}, {"editor.js", editor_js}, {"player.js", player_js}, {"icon.svg", icon_svg},
    {"element.js", element_js}, {"schema.js", schema_js}, {"outlines.js", outlines_js}, {"strip.js", strip_js},
    {"link.js", link_js}, {"codemirror.js", codemirror_js}, {"codemirror.css", codemirror_css},
    {"openapi.json", openapi_json},
  };
  for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
    if (strcmp(files[index].name, name) == 0) return (const char *)files[index].text;
  }
  return NULL;
}
