// In the archive, libtiff is given this in place of libjbig, which is under the GPL. These are the names that libtiff
// must find in order to load. A TIFF with JBIG compression is then refused with the message below.

extern "C" {

void jbg_dec_init() {}
void jbg_dec_free() {}
void jbg_dec_getimage() {}
void jbg_dec_getsize() {}
void jbg_enc_init() {}
void jbg_enc_out() {}
void jbg_enc_free() {}

int jbg_newlen() {
    return -1;
}

int jbg_dec_in() {
    return -1;
}

const char* jbg_strerror() {
    return "JBIG is not supported";
}
}
