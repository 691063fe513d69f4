package live

// ClubPath comes between a Site's address and the rest of a club page's.
const ClubPath = "club/"
