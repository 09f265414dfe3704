package timeline

import (
	"testing"

	"github.com/annals-archive/annals/generator/internal/site/tracks"
	"github.com/annals-archive/annals/generator/internal/testkit/reach"
)

func TestAPageCannotReachTheWholeHistory(t *testing.T) {
	reach.Never[entitiesInput](t, reach.WholeSite...)
	reach.Never[timelineInput](t, reach.WholeProvider...)
	reach.Never[exportsInput](t, reach.WholeProvider...)
	reach.Never[tracks.Input](t, reach.WholeProvider...)
}
