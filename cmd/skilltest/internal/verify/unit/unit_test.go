package unit

import (
	"strings"
	"testing"
)

// These reports are written for the test, in the forms of Surefire, Gradle and Jest (as NestJS uses it).
const (
	surefire = `<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.OrderTest" tests="5" errors="1" skipped="1" failures="1">
  <properties><property name="java.version" value="17"/></properties>
  <testcase name="creates" classname="shop.OrderTest" time="0.1"><system-out><![CDATA[<testcase/>]]></system-out></testcase>
  <testcase name="flaky" classname="shop.OrderTest"><flakyFailure message="once"/></testcase>
  <testcase name="totals" classname="shop.OrderTest"><failure message="expected: &lt;3&gt;"><![CDATA[expected: <3> but was: <2>]]></failure></testcase>
  <testcase name="loads" classname="shop.OrderTest"><error message="no context"/></testcase>
  <testcase name="later" classname="shop.OrderTest"><skipped message="disabled"/></testcase>
</testsuite>`
	gradle = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<testsuite tests=\"2\"><testcase name=\"a()\" classname=\"T\"/>" +
		"<testcase name=\"b()\" classname=\"T\"><failure>\x1b[31m订单 is null</failure></testcase><system-out/></testsuite>"
	nest = `{"numPassedTests": 1, "testResults": [
	  {"name": "/app/src/app.controller.spec.ts", "status": "failed", "assertionResults": [
	    {"fullName": "AppController greets", "status": "passed"},
	    {"fullName": "AppController counts", "status": "failed", "failureMessages": ["Expected: 2"]},
	    {"fullName": "AppController waits", "status": "pending"}, {"fullName": "AppController later", "status": "todo"}]},
	  {"name": "/app/src/pets.service.spec.ts", "status": "failed", "message": "Cannot find module", "assertionResults": []}]}`
	goEvents = `go: downloading nothing
{"Action":"run","Package":"m/a","Test":"TestTable"}
{"Action":"run","Package":"m/a","Test":"TestTable/one"}
{"Action":"pass","Package":"m/a","Test":"TestTable/one"}
{"Action":"run","Package":"m/a","Test":"TestTable/two"}
{"Action":"output","Package":"m/a","Test":"TestTable/two","Output":"got 3\n"}
{"Action":"fail","Package":"m/a","Test":"TestTable/two"}
{"Action":"fail","Package":"m/a","Test":"TestTable"}
{"Action":"skip","Package":"m/a","Test":"TestLater"}
{"Action":"fail","Package":"m/a"}
{"Action":"skip","Package":"m/empty"}
{"ImportPath":"m/b [m/b.test]","Action":"build-output","Output":"undefined: x\n"}
{"Action":"fail","Package":"m/b","FailedBuild":"m/b [m/b.test]"}
`
)

func readGo(output string) (Summary, error) { return ReadGo(output), nil }

func TestReports(t *testing.T) {
	for _, c := range []struct {
		read         func(string) (Summary, error)
		report, want string
	}{
		{ReadJUnit, surefire, "2 passed, 2 failed, 1 skipped|shop.OrderTest totals: expected: <3> but was: <2>|shop.OrderTest loads: no context"},
		{ReadJUnit, gradle, "1 passed, 1 failed, 0 skipped|T b(): [31m订单 is null"},
		{ReadJest, nest, "1 passed, 2 failed, 2 skipped|AppController counts: Expected: 2|pets.service.spec.ts: Cannot find module"},
		{readGo, goEvents, "1 passed, 2 failed, 1 skipped|a TestTable/two: got 3|b: undefined: x"},
	} {
		summary, err := c.read(c.report)
		got := []string{summary.String()}
		for _, failure := range summary.Failures {
			got = append(got, failure.Name+": "+failure.Output)
		}
		if err != nil || strings.Join(got, "|") != c.want {
			t.Errorf("got %q, %v\nwant %s", got, err, c.want)
		}
	}
}

func TestACutReportIsNeverRead(t *testing.T) {
	for end := range len(surefire) {
		if summary, err := ReadJUnit(surefire[:end]); err == nil {
			t.Fatalf("%q gave %v", surefire[:end], summary)
		}
	}
	if _, err := ReadJest("{}"); err == nil {
		t.Error("other JSON was read as a report")
	}
}

func FuzzReports(f *testing.F) {
	for _, report := range []string{surefire, gradle, nest, goEvents} {
		f.Add(report)
	}
	f.Fuzz(func(t *testing.T, report string) {
		for _, read := range []func(string) (Summary, error){ReadJUnit, ReadJest, readGo} {
			if summary, _ := read(report); summary.Passed > len(report) {
				t.Errorf("%v from %d bytes", summary, len(report))
			}
		}
	})
}
