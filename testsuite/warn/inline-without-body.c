inline void promised(void);  // warning: declared inline, but never defined
