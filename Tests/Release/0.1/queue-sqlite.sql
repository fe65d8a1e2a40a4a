BEGIN TRANSACTION;
CREATE TABLE riffle_assets (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
INSERT INTO "riffle_assets" VALUES('13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9',X'63616E7661733A207B77696474683A2032342C206865696768743A2031362C206261636B67726F756E643A2077686974657D0A646174613A20726F77732E6373760A6E616D653A20227B7B6E616D657D7D220A636172643A0A202077696474683A2031360A20206865696768743A2031320A20206261636B67726F756E643A20227B7B6E616D657D7D220A2020636F6E74656E743A207B70616464696E673A20227B7B696E736574207C20347D7D222C206368696C6472656E3A205B7B696D6167653A20646F742E7376672C206865696768743A20347D5D7D0A20206261636B3A207B6261636B67726F756E643A20626C61636B7D0A74696D656C696E653A205B7B666C69703A207B6475726174696F6E3A20302E347D7D5D0A');
INSERT INTO "riffle_assets" VALUES('5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997',X'6E616D650A7265640A626C75650A');
INSERT INTO "riffle_assets" VALUES('61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5',X'3C73766720786D6C6E733D22687474703A2F2F7777772E77332E6F72672F323030302F737667222077696474683D223822206865696768743D2234223E3C726563742077696474683D223822206865696768743D2234222066696C6C3D226C696D65222F3E3C2F7376673E0A');
INSERT INTO "riffle_assets" VALUES('bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e',X'7B226661696C75726573223A7B7D2C22666F6C64657273223A7B7D2C22686173686573223A7B2270726F6A6563742F646F742E737667223A2236316266653830653365636365326531356236323436323039356538633066653731396236613362323233643433366139363638313039623136306561356435222C2270726F6A6563742F726F77732E637376223A2235663436376134646436653231663137303737396163376264666339396130306432633661326132643137343833396336373136643239316463616165393937222C2270726F6A6563742F7363656E652E79616D6C223A2231336363366362333234353931373364633034653964353664646433363336643036393933303037626331316534303535343964373434383164353532646339227D7D');
CREATE TABLE riffle_chunks (
  job BIGINT NOT NULL REFERENCES riffle_jobs ON DELETE CASCADE, start BIGINT NOT NULL, size BIGINT NOT NULL,
  priority BIGINT NOT NULL, state TEXT NOT NULL DEFAULT 'queued', attempts BIGINT NOT NULL DEFAULT 0,
  token BIGINT NOT NULL DEFAULT 0, is_suspect BIGINT NOT NULL DEFAULT 0, permille BIGINT NOT NULL DEFAULT 0,
  due_at BIGINT, worker TEXT, report TEXT, PRIMARY KEY (job, start));
INSERT INTO "riffle_chunks" VALUES(1,0,1,0,'done',1,1,0,1000,NULL,'vm:8835','{"errors":[],"files":[{"bytes":144,"name":"done.png","sha256":"4cc7c9bff76b8b95f65888c5641d21cf6094e60d5ff19d424cdbcbfa3a895760"}],"outputs":[{"frames":1,"name":"done.png","row":1}],"warnings":[]}');
INSERT INTO "riffle_chunks" VALUES(2,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(2,1,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(3,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(4,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(5,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(6,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(7,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(7,1,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(8,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(9,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(10,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
INSERT INTO "riffle_chunks" VALUES(11,0,1,0,'queued',0,0,0,0,NULL,NULL,NULL);
CREATE TABLE riffle_job_assets (
  job BIGINT NOT NULL REFERENCES riffle_jobs ON DELETE CASCADE, hash TEXT NOT NULL REFERENCES riffle_assets,
  PRIMARY KEY (job, hash));
INSERT INTO "riffle_job_assets" VALUES(1,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(1,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(1,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(1,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(2,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(2,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(2,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(2,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(3,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(3,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(3,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(3,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(4,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(4,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(4,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(4,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(5,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(5,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(5,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(5,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(6,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(6,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(6,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(6,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(7,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(7,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(7,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(7,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(8,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(8,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(8,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(8,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(9,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(9,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(9,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(9,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(10,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(10,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(10,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(10,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO "riffle_job_assets" VALUES(11,'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO "riffle_job_assets" VALUES(11,'13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO "riffle_job_assets" VALUES(11,'5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO "riffle_job_assets" VALUES(11,'61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
CREATE TABLE riffle_jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT, nonce TEXT NOT NULL UNIQUE, key TEXT UNIQUE, scene TEXT NOT NULL, place TEXT NOT NULL,
  recipe TEXT NOT NULL, priority BIGINT NOT NULL, size BIGINT NOT NULL, max_attempts BIGINT NOT NULL,
  time_limit BIGINT NOT NULL, state TEXT NOT NULL DEFAULT 'queued', attempts BIGINT NOT NULL DEFAULT 0,
  added_at BIGINT NOT NULL, started_at BIGINT, ended_at BIGINT);
INSERT INTO "riffle_jobs" VALUES(1,'3f68nmoohvhhbkcefp2neyik','first','project/scene.yaml','@FOLDER@','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"png","input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/done.png","project":"project","row":1,"scale":1}}',0,1,3,600000,'done',1,1798218062614,1798218062649,1798218062730);
INSERT INTO "riffle_jobs" VALUES(2,'1ftanr0gy1dgx3r0sb2ct18lky',NULL,'project/scene.yaml','@FOLDER@/results/rows','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"small"},"format":"png","input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":true,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/","project":"project","scale":2,"time":0.1}}',0,2,3,600000,'queued',0,1798218062861,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(3,'2cwsyirdrrwao3g3fm49jb7hp8',NULL,'project/scene.yaml','@FOLDER@/results','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":true,"compression":"fast","dither":"none","loop":2,"matteRGBA":[255,255,255,255]},"format":"gif","fps":5,"input":{"overrides":{"inset":"2"},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":99,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.gif","project":"project","row":2,"scale":1}}',0,1,3,600000,'queued',0,1798218062930,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(4,'1m9cjm3k8jml31ddfklazvizsx',NULL,'project/scene.yaml','@FOLDER@/results','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast","maxBytes":100000,"quality":95},"format":"jpeg","input":{"dataPath":"project/rows.csv","overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.jpg","project":"project","row":1,"scale":1}}',0,1,3,600000,'queued',0,1798218063019,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(5,'3iw6wiq2y696i38j1nvkstf7n8',NULL,'project/scene.yaml','@FOLDER@/results','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"frames","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/frames","project":"project","row":1,"scale":1}}',0,1,3,600000,'queued',0,1798218063102,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(6,'1z4u8wqz8j4obd6auwnojoofl',NULL,'project/scene.yaml','@FOLDER@/results','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"sheet","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/sheet.png","project":"project","row":1,"scale":1}}',0,1,3,600000,'queued',0,1798218063172,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(7,'2j5i70bkgg7b15hw5d5dxzeri',NULL,'project/scene.yaml','s3://riffle-test/@PREFIX@/rows','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"small"},"format":"png","input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":true,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/","project":"project","scale":2,"time":0.1}}',0,2,3,600000,'queued',0,1798218063258,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(8,'33quwdp5qkclu3omovsw4e06jy',NULL,'project/scene.yaml','s3://riffle-test/@PREFIX@','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":true,"compression":"fast","dither":"none","loop":2,"matteRGBA":[255,255,255,255]},"format":"gif","fps":5,"input":{"overrides":{"inset":"2"},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":99,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.gif","project":"project","row":2,"scale":1}}',0,1,3,600000,'queued',0,1798218063334,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(9,'1dbyp8lb305u62xxg672mljyt7',NULL,'project/scene.yaml','s3://riffle-test/@PREFIX@','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast","maxBytes":100000,"quality":95},"format":"jpeg","input":{"dataPath":"project/rows.csv","overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.jpg","project":"project","row":1,"scale":1}}',0,1,3,600000,'queued',0,1798218063410,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(10,'adeusv8nnusu2pzj6plx44ee5',NULL,'project/scene.yaml','s3://riffle-test/@PREFIX@','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"frames","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/frames","project":"project","row":1,"scale":1}}',0,1,3,600000,'queued',0,1798218063491,NULL,NULL);
INSERT INTO "riffle_jobs" VALUES(11,'32ueoioggphi52x34rvr301606',NULL,'project/scene.yaml','s3://riffle-test/@PREFIX@','{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"sheet","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/sheet.png","project":"project","row":1,"scale":1}}',0,1,3,600000,'queued',0,1798218063567,NULL,NULL);
CREATE TABLE riffle_schema (version BIGINT NOT NULL);
INSERT INTO "riffle_schema" VALUES(1);
CREATE INDEX riffle_jobs_by_state ON riffle_jobs (state, id);
CREATE INDEX riffle_chunks_in_line ON riffle_chunks (priority DESC, job, start) WHERE state = 'queued';
CREATE INDEX riffle_chunks_due ON riffle_chunks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX riffle_job_assets_by_hash ON riffle_job_assets (hash);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('riffle_jobs',11);
COMMIT;
