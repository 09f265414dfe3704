package version

import "cmp"

// Order is Compare for sorting an archive: versions that rank alike, such as 1.0 and 1.0.0, go by their spelling.
func Order(v, w Version) int { return cmp.Or(v.Compare(w), cmp.Compare(v.String(), w.String())) }
