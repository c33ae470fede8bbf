<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="skilltest" tests="22" failures="1" errors="12" time="2.410">
  <testsuite name="orders" tests="6" failures="1" errors="0" skipped="3" time="0.520" timestamp="2026-03-01T09:30:00">
    <testcase name="login" classname="skills.orders.tests" time="0.120"/>
    <testcase name="api/create" classname="skills.orders.tests" time="0.340">
      <failure message="json.total &gt; 0 is false" type="assert">shared/rest.hcl:12:18: json.total &gt; 0 is false
  12 │       assert = [&#34;json.total &gt; 0&#34;]
     │                  ^^^^^^^^^^^^^^
  json.total = 0
  json.名前  = &#34;注文&#34;
shared/rest.hcl:13:2: the body does not match
  13 │     json = { sku = &#34;A-1&#34; }
     │     ^^^^
  - expected  + actual
  @ $.sku
  -&#34;A-1&#34;
  +&#34;A-2&#34;
  hint: Lists match by position.
used at skills/orders/tests.hcl:4:1
  4 │ use &#34;api&#34; {
request:
  curl -X POST http://127.0.0.1:8080/orders \
    --data-raw &#39;{&#34;sku&#34;:&#34;A-1&#34;}&#39;
log of service api:
  older
  older
  older
  older
  older
  older
  older
  older
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  GET /health
  price of A-2 is unknown
rerun: skilltest run skills/orders/tests.hcl --run api/create</failure>
    </testcase>
    <testcase name="api/read" classname="skills.orders.tests" time="0.000">
      <skipped message="needs api/create">needs api/create</skipped>
    </testcase>
    <testcase name="api/delete" classname="skills.orders.tests" time="0.000">
      <skipped message="needs api/read">needs api/read</skipped>
    </testcase>
    <testcase name="api/clean up" classname="skills.orders.tests" time="0.060"/>
    <testcase name="refunds" classname="skills.orders.tests" time="0.000">
      <skipped message="not built yet">not built yet</skipped>
    </testcase>
    <system-out>RED  orders  25%  green ≥ 90%  2 passed, 1 failed, 3 skipped  mean 173ms, slowest 340ms (api/create)
     pass rate 25% is below 60%
     against the baseline 100% → 25% (-75 points)</system-out>
  </testsuite>
  <testsuite name="review" tests="3" failures="0" errors="0" skipped="1" time="3.200" timestamp="2026-03-01T09:30:00">
    <testcase name="pr/diff" classname="skills.review.tests" time="0.900">
      <system-out>trials: 2 of 2 passed, 2 needed, 1 not run · 2,400 tokens · $0.0310
  ✓  #1  claude-code  cached  400ms  1,200 tokens  loaded review
  ✓  #2  claude-code  cached  400ms  1,200 tokens  loaded review</system-out>
    </testcase>
    <testcase name="pr/describe" classname="skills.review.tests" time="1.500">
      <system-out>degraded: passed by its fallback
passed by its fallback
trials: 2 of 2 passed, 2 needed, 1 not run · 2,400 tokens · $0.0310
  ✓  #1  claude-code  400ms  1,200 tokens  loaded review
  ✓  #2  claude-code  400ms  1,200 tokens  loaded review</system-out>
    </testcase>
    <testcase name="pr/reviewers" classname="skills.review.tests" time="0.800">
      <skipped message="failed, but optional: 0 of 2 trials passed">0 of 2 trials passed
trials: 0 of 2 passed, 2 needed, 1 not run · 2,400 tokens · $0.0310
  ✗  #1  claude-code  recorded  400ms  1,200 tokens  loaded review · scripted model
  ✗  #2  claude-code  recorded  400ms  1,200 tokens  loaded review · scripted model
transcript:
  user: Who should review this?
  agent: Nobody.</skipped>
    </testcase>
    <system-out>YELLOW  review  100%  green ≥ 90%  2 passed, 1 failed  mean 1.1s, slowest 1.5s (pr/describe) · 7,200 tokens · $0.0930
        &#34;pr/describe&#34; passed by its fallback
        95% interval 51–100%: within noise of the 90% threshold; about 35 trials would settle it
        trigger precision 66.6% (2/3, 95% interval 20–94%)
        skill lift +33.3 points: 66.6% (2/3, 95% interval 20–94%) with it, 33.3% (1/3, 95% interval 20–94%) without
        the skill&#39;s extra cost, for one trial of each case: -300 tokens
        pass without the skill, and so prove nothing: skills/review/tests.hcl:pr/diff</system-out>
  </testsuite>
  <testsuite name="天气" tests="13" failures="0" errors="12" skipped="1" time="0.024" timestamp="2026-03-01T09:30:00">
    <testcase name="forecast[0]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[1]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[2]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[3]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[4]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[5]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[6]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[7]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[8]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[9]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[10]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="forecast[11]" classname="skills.天气.tests" time="0.002">
      <error message="service weather ended with exit code 1" type="error">service weather ended with exit code 1</error>
    </testcase>
    <testcase name="asks for rain" classname="skills.天气.tests" time="0.000">
      <skipped message="pending: no host was chosen; pass --host">no host was chosen; pass --host</skipped>
    </testcase>
    <system-out>INCOMPLETE  天气 (partial)  12 errors, 1 pending
            12 errors, 1 pending</system-out>
  </testsuite>
</testsuites>
