// Every file of every template. A test fails if this list and Resources/Templates disagree.
#include "templates.h"

static const unsigned char badge_scene[] = {
#embed "../../../Resources/Templates/badge/scene.yaml"
};
static const unsigned char badge_guests[] = {
#embed "../../../Resources/Templates/badge/guests.csv"
};
static const unsigned char blog_scene[] = {
#embed "../../../Resources/Templates/blog/scene.yaml"
};
static const unsigned char blog_valleys[] = {
#embed "../../../Resources/Templates/blog/posts/2026-03-02-high-valleys.md"
};
static const unsigned char blog_packing[] = {
#embed "../../../Resources/Templates/blog/posts/packing.md"
};
static const unsigned char blog_water[] = {
#embed "../../../Resources/Templates/blog/posts/still-water/index.md"
};
static const unsigned char deck_scene[] = {
#embed "../../../Resources/Templates/deck/scene.yaml"
};
static const unsigned char deck_cards[] = {
#embed "../../../Resources/Templates/deck/cards.csv"
};
static const unsigned char deck_shell[] = {
#embed "../../../Resources/Templates/deck/shell.svg"
};
static const unsigned char deck_star[] = {
#embed "../../../Resources/Templates/deck/star.svg"
};
static const unsigned char deck_wave[] = {
#embed "../../../Resources/Templates/deck/wave.svg"
};
static const unsigned char flashcard_scene[] = {
#embed "../../../Resources/Templates/flashcard/scene.yaml"
};
static const unsigned char flashcard_words[] = {
#embed "../../../Resources/Templates/flashcard/words.csv"
};
static const unsigned char flashcard_fish[] = {
#embed "../../../Resources/Templates/flashcard/fish.svg"
};
static const unsigned char flashcard_moon[] = {
#embed "../../../Resources/Templates/flashcard/moon.svg"
};
static const unsigned char flashcard_mountain[] = {
#embed "../../../Resources/Templates/flashcard/mountain.svg"
};
static const unsigned char link_preview_scene[] = {
#embed "../../../Resources/Templates/link-preview/scene.yaml"
};
static const unsigned char link_preview_posts[] = {
#embed "../../../Resources/Templates/link-preview/posts.csv"
};
static const unsigned char link_preview_logo[] = {
#embed "../../../Resources/Templates/link-preview/logo.svg"
};
static const unsigned char link_preview_valley[] = {
#embed "../../../Resources/Templates/link-preview/valley.svg"
};
static const unsigned char pick_a_card_scene[] = {
#embed "../../../Resources/Templates/pick-a-card/scene.yaml"
};
static const unsigned char pick_a_card_symbols[] = {
#embed "../../../Resources/Templates/pick-a-card/symbols.csv"
};
static const unsigned char pick_a_card_back[] = {
#embed "../../../Resources/Templates/pick-a-card/back.svg"
};
static const unsigned char pick_a_card_eye[] = {
#embed "../../../Resources/Templates/pick-a-card/eye.svg"
};
static const unsigned char pick_a_card_flame[] = {
#embed "../../../Resources/Templates/pick-a-card/flame.svg"
};
static const unsigned char pick_a_card_key[] = {
#embed "../../../Resources/Templates/pick-a-card/key.svg"
};
static const unsigned char pick_a_card_leaf[] = {
#embed "../../../Resources/Templates/pick-a-card/leaf.svg"
};
static const unsigned char pick_a_card_moon[] = {
#embed "../../../Resources/Templates/pick-a-card/moon.svg"
};
static const unsigned char pick_a_card_star[] = {
#embed "../../../Resources/Templates/pick-a-card/star.svg"
};
static const unsigned char pick_a_card_sun[] = {
#embed "../../../Resources/Templates/pick-a-card/sun.svg"
};
static const unsigned char pick_a_card_wave[] = {
#embed "../../../Resources/Templates/pick-a-card/wave.svg"
};
static const unsigned char playing_card_scene[] = {
#embed "../../../Resources/Templates/playing-card/scene.yaml"
};
static const unsigned char playing_card_deck[] = {
#embed "../../../Resources/Templates/playing-card/deck.csv"
};
static const unsigned char playing_card_back[] = {
#embed "../../../Resources/Templates/playing-card/back.svg"
};
static const unsigned char playing_card_clubs[] = {
#embed "../../../Resources/Templates/playing-card/clubs.svg"
};
static const unsigned char playing_card_diamonds[] = {
#embed "../../../Resources/Templates/playing-card/diamonds.svg"
};
static const unsigned char playing_card_hearts[] = {
#embed "../../../Resources/Templates/playing-card/hearts.svg"
};
static const unsigned char playing_card_jack[] = {
#embed "../../../Resources/Templates/playing-card/jack.svg"
};
static const unsigned char playing_card_king[] = {
#embed "../../../Resources/Templates/playing-card/king.svg"
};
static const unsigned char playing_card_queen[] = {
#embed "../../../Resources/Templates/playing-card/queen.svg"
};
static const unsigned char playing_card_spades[] = {
#embed "../../../Resources/Templates/playing-card/spades.svg"
};
static const unsigned char product_scene[] = {
#embed "../../../Resources/Templates/product/scene.yaml"
};
static const unsigned char product_products[] = {
#embed "../../../Resources/Templates/product/products.csv"
};
static const unsigned char product_lamp[] = {
#embed "../../../Resources/Templates/product/lamp.svg"
};
static const unsigned char product_plant[] = {
#embed "../../../Resources/Templates/product/plant.svg"
};
static const unsigned char product_star[] = {
#embed "../../../Resources/Templates/product/star.svg"
};
static const unsigned char product_teapot[] = {
#embed "../../../Resources/Templates/product/teapot.svg"
};
static const unsigned char profile_scene[] = {
#embed "../../../Resources/Templates/profile/scene.yaml"
};
static const unsigned char profile_animals[] = {
#embed "../../../Resources/Templates/profile/animals.csv"
};
static const unsigned char profile_bear[] = {
#embed "../../../Resources/Templates/profile/bear.svg"
};
static const unsigned char profile_fox[] = {
#embed "../../../Resources/Templates/profile/fox.svg"
};
static const unsigned char profile_owl[] = {
#embed "../../../Resources/Templates/profile/owl.svg"
};
static const unsigned char profile_pin[] = {
#embed "../../../Resources/Templates/profile/pin.svg"
};
static const unsigned char promo_scene[] = {
#embed "../../../Resources/Templates/promo/scene.yaml"
};
static const unsigned char promo_cards[] = {
#embed "../../../Resources/Templates/promo/cards.csv"
};
static const unsigned char promo_back[] = {
#embed "../../../Resources/Templates/promo/back.svg"
};
static const unsigned char swipe_scene[] = {
#embed "../../../Resources/Templates/swipe/scene.yaml"
};
static const unsigned char swipe_worlds[] = {
#embed "../../../Resources/Templates/swipe/worlds.csv"
};
static const unsigned char swipe_europa[] = {
#embed "../../../Resources/Templates/swipe/europa.svg"
};
static const unsigned char swipe_go[] = {
#embed "../../../Resources/Templates/swipe/go.svg"
};
static const unsigned char swipe_mars[] = {
#embed "../../../Resources/Templates/swipe/mars.svg"
};
static const unsigned char swipe_neptune[] = {
#embed "../../../Resources/Templates/swipe/neptune.svg"
};
static const unsigned char swipe_pass[] = {
#embed "../../../Resources/Templates/swipe/pass.svg"
};
static const unsigned char swipe_saturn[] = {
#embed "../../../Resources/Templates/swipe/saturn.svg"
};
static const unsigned char swipe_undo[] = {
#embed "../../../Resources/Templates/swipe/undo.svg"
};
static const unsigned char trading_card_scene[] = {
#embed "../../../Resources/Templates/trading-card/scene.yaml"
};
static const unsigned char trading_card_creatures[] = {
#embed "../../../Resources/Templates/trading-card/creatures.csv"
};
static const unsigned char trading_card_back[] = {
#embed "../../../Resources/Templates/trading-card/back.svg"
};
static const unsigned char trading_card_dragon[] = {
#embed "../../../Resources/Templates/trading-card/dragon.svg"
};
static const unsigned char trading_card_fire[] = {
#embed "../../../Resources/Templates/trading-card/fire.svg"
};
static const unsigned char trading_card_leaf[] = {
#embed "../../../Resources/Templates/trading-card/leaf.svg"
};
static const unsigned char trading_card_moth[] = {
#embed "../../../Resources/Templates/trading-card/moth.svg"
};
static const unsigned char trading_card_shield[] = {
#embed "../../../Resources/Templates/trading-card/shield.svg"
};
static const unsigned char trading_card_sword[] = {
#embed "../../../Resources/Templates/trading-card/sword.svg"
};
static const unsigned char trading_card_water[] = {
#embed "../../../Resources/Templates/trading-card/water.svg"
};
static const unsigned char trading_card_whale[] = {
#embed "../../../Resources/Templates/trading-card/whale.svg"
};
static const unsigned char year_in_review_scene[] = {
#embed "../../../Resources/Templates/year-in-review/scene.yaml"
};
static const unsigned char year_in_review_listeners[] = {
#embed "../../../Resources/Templates/year-in-review/listeners.csv"
};

#define ENTRY(folder, name, bytes) {folder, name, bytes, sizeof bytes}

static const RiffleTemplateFile files[] = {
  ENTRY("badge", "scene.yaml", badge_scene),
  ENTRY("badge", "guests.csv", badge_guests),
  ENTRY("blog", "scene.yaml", blog_scene),
  ENTRY("blog", "posts/2026-03-02-high-valleys.md", blog_valleys),
  ENTRY("blog", "posts/packing.md", blog_packing),
  ENTRY("blog", "posts/still-water/index.md", blog_water),
  ENTRY("deck", "scene.yaml", deck_scene),
  ENTRY("deck", "cards.csv", deck_cards),
  ENTRY("deck", "shell.svg", deck_shell),
  ENTRY("deck", "star.svg", deck_star),
  ENTRY("deck", "wave.svg", deck_wave),
  ENTRY("flashcard", "scene.yaml", flashcard_scene),
  ENTRY("flashcard", "words.csv", flashcard_words),
  ENTRY("flashcard", "fish.svg", flashcard_fish),
  ENTRY("flashcard", "moon.svg", flashcard_moon),
  ENTRY("flashcard", "mountain.svg", flashcard_mountain),
  ENTRY("link-preview", "scene.yaml", link_preview_scene),
  ENTRY("link-preview", "posts.csv", link_preview_posts),
  ENTRY("link-preview", "logo.svg", link_preview_logo),
  ENTRY("link-preview", "valley.svg", link_preview_valley),
  ENTRY("pick-a-card", "scene.yaml", pick_a_card_scene),
  ENTRY("pick-a-card", "symbols.csv", pick_a_card_symbols),
  ENTRY("pick-a-card", "back.svg", pick_a_card_back),
  ENTRY("pick-a-card", "eye.svg", pick_a_card_eye),
  ENTRY("pick-a-card", "flame.svg", pick_a_card_flame),
  ENTRY("pick-a-card", "key.svg", pick_a_card_key),
  ENTRY("pick-a-card", "leaf.svg", pick_a_card_leaf),
  ENTRY("pick-a-card", "moon.svg", pick_a_card_moon),
  ENTRY("pick-a-card", "star.svg", pick_a_card_star),
  ENTRY("pick-a-card", "sun.svg", pick_a_card_sun),
  ENTRY("pick-a-card", "wave.svg", pick_a_card_wave),
  ENTRY("playing-card", "scene.yaml", playing_card_scene),
  ENTRY("playing-card", "deck.csv", playing_card_deck),
  ENTRY("playing-card", "back.svg", playing_card_back),
  ENTRY("playing-card", "clubs.svg", playing_card_clubs),
  ENTRY("playing-card", "diamonds.svg", playing_card_diamonds),
  ENTRY("playing-card", "hearts.svg", playing_card_hearts),
  ENTRY("playing-card", "jack.svg", playing_card_jack),
  ENTRY("playing-card", "king.svg", playing_card_king),
  ENTRY("playing-card", "queen.svg", playing_card_queen),
  ENTRY("playing-card", "spades.svg", playing_card_spades),
  ENTRY("product", "scene.yaml", product_scene),
  ENTRY("product", "products.csv", product_products),
  ENTRY("product", "lamp.svg", product_lamp),
  ENTRY("product", "plant.svg", product_plant),
  ENTRY("product", "star.svg", product_star),
  ENTRY("product", "teapot.svg", product_teapot),
  ENTRY("profile", "scene.yaml", profile_scene),
  ENTRY("profile", "animals.csv", profile_animals),
  ENTRY("profile", "bear.svg", profile_bear),
  ENTRY("profile", "fox.svg", profile_fox),
  ENTRY("profile", "owl.svg", profile_owl),
  ENTRY("profile", "pin.svg", profile_pin),
  ENTRY("promo", "scene.yaml", promo_scene),
  ENTRY("promo", "cards.csv", promo_cards),
  ENTRY("promo", "back.svg", promo_back),
  ENTRY("swipe", "scene.yaml", swipe_scene),
  ENTRY("swipe", "worlds.csv", swipe_worlds),
  ENTRY("swipe", "europa.svg", swipe_europa),
  ENTRY("swipe", "go.svg", swipe_go),
  ENTRY("swipe", "mars.svg", swipe_mars),
  ENTRY("swipe", "neptune.svg", swipe_neptune),
  ENTRY("swipe", "pass.svg", swipe_pass),
  ENTRY("swipe", "saturn.svg", swipe_saturn),
  ENTRY("swipe", "undo.svg", swipe_undo),
  ENTRY("trading-card", "scene.yaml", trading_card_scene),
  ENTRY("trading-card", "creatures.csv", trading_card_creatures),
  ENTRY("trading-card", "back.svg", trading_card_back),
  ENTRY("trading-card", "dragon.svg", trading_card_dragon),
  ENTRY("trading-card", "fire.svg", trading_card_fire),
  ENTRY("trading-card", "leaf.svg", trading_card_leaf),
  ENTRY("trading-card", "moth.svg", trading_card_moth),
  ENTRY("trading-card", "shield.svg", trading_card_shield),
  ENTRY("trading-card", "sword.svg", trading_card_sword),
  ENTRY("trading-card", "water.svg", trading_card_water),
  ENTRY("trading-card", "whale.svg", trading_card_whale),
  ENTRY("year-in-review", "scene.yaml", year_in_review_scene),
  ENTRY("year-in-review", "listeners.csv", year_in_review_listeners),
};

const RiffleTemplateFile *riffle_template_file(size_t index) {
  return index < sizeof files / sizeof *files ? &files[index] : NULL;
}
