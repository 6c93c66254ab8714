int f(void) {
    return helper(2); // error: implicit declaration of function 'helper'
}
