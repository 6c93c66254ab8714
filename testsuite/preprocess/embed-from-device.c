// options: -E -P -std=c23
#if __has_embed("/dev/zero") == __STDC_EMBED_FOUND__
#embed "/dev/zero" limit(3) prefix([) suffix(])
#endif
// check: 0,0,0]
