package live

// PicturesPath comes between a Site's address and the name of a picture that a platform is to fetch.
const PicturesPath = "pictures/"
