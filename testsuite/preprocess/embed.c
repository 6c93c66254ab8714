// options: -E -P -std=c23
#embed "support/bytes.txt" prefix(<) suffix(>) limit(1 + 1)
// check: <65,66>
#embed "support/bytes.txt" __limit__(0) if_empty(none) prefix(unseen)
// check: none
// check-not: unseen
__has_embed("support/bytes.txt") __has_embed("absent") __has_embed("support/bytes.txt" limit(0))
// check: 1 0 2
