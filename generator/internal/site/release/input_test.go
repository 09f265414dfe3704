package release

import (
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/reach"
)

func TestAPageCannotReachTheWholeHistory(t *testing.T) {
	reach.Never[input](t, reach.WholeProvider...)
}
