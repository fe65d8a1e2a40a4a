SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.riffle_assets (
    hash text NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.riffle_chunks (
    job bigint NOT NULL,
    start bigint NOT NULL,
    size bigint NOT NULL,
    priority bigint NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    attempts bigint DEFAULT 0 NOT NULL,
    token bigint DEFAULT 0 NOT NULL,
    is_suspect bigint DEFAULT 0 NOT NULL,
    permille bigint DEFAULT 0 NOT NULL,
    due_at bigint,
    worker text,
    report text
);
CREATE TABLE public.riffle_job_assets (
    job bigint NOT NULL,
    hash text NOT NULL
);
CREATE TABLE public.riffle_jobs (
    id bigint NOT NULL,
    nonce text NOT NULL,
    key text,
    scene text NOT NULL,
    place text NOT NULL,
    recipe text NOT NULL,
    priority bigint NOT NULL,
    size bigint NOT NULL,
    max_attempts bigint NOT NULL,
    time_limit bigint NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    attempts bigint DEFAULT 0 NOT NULL,
    added_at bigint NOT NULL,
    started_at bigint,
    ended_at bigint
);
ALTER TABLE public.riffle_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.riffle_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.riffle_schema (
    version bigint NOT NULL
);
INSERT INTO public.riffle_assets VALUES ('61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5', '\x3c73766720786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030302f737667222077696474683d223822206865696768743d2234223e3c726563742077696474683d223822206865696768743d2234222066696c6c3d226c696d65222f3e3c2f7376673e0a');
INSERT INTO public.riffle_assets VALUES ('bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e', '\x7b226661696c75726573223a7b7d2c22666f6c64657273223a7b7d2c22686173686573223a7b2270726f6a6563742f646f742e737667223a2236316266653830653365636365326531356236323436323039356538633066653731396236613362323233643433366139363638313039623136306561356435222c2270726f6a6563742f726f77732e637376223a2235663436376134646436653231663137303737396163376264666339396130306432633661326132643137343833396336373136643239316463616165393937222c2270726f6a6563742f7363656e652e79616d6c223a2231336363366362333234353931373364633034653964353664646433363336643036393933303037626331316534303535343964373434383164353532646339227d7d');
INSERT INTO public.riffle_assets VALUES ('13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9', '\x63616e7661733a207b77696474683a2032342c206865696768743a2031362c206261636b67726f756e643a2077686974657d0a646174613a20726f77732e6373760a6e616d653a20227b7b6e616d657d7d220a636172643a0a202077696474683a2031360a20206865696768743a2031320a20206261636b67726f756e643a20227b7b6e616d657d7d220a2020636f6e74656e743a207b70616464696e673a20227b7b696e736574207c20347d7d222c206368696c6472656e3a205b7b696d6167653a20646f742e7376672c206865696768743a20347d5d7d0a20206261636b3a207b6261636b67726f756e643a20626c61636b7d0a74696d656c696e653a205b7b666c69703a207b6475726174696f6e3a20302e347d7d5d0a');
INSERT INTO public.riffle_assets VALUES ('5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997', '\x6e616d650a7265640a626c75650a');
INSERT INTO public.riffle_chunks VALUES (1, 0, 1, 0, 'done', 1, 1, 0, 1000, NULL, 'vm:8988', '{"errors":[],"files":[{"bytes":144,"name":"done.png","sha256":"4cc7c9bff76b8b95f65888c5641d21cf6094e60d5ff19d424cdbcbfa3a895760"}],"outputs":[{"frames":1,"name":"done.png","row":1}],"warnings":[]}');
INSERT INTO public.riffle_chunks VALUES (2, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (2, 1, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (3, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (4, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (5, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (6, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (7, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (7, 1, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (8, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (9, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (10, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_chunks VALUES (11, 0, 1, 0, 'queued', 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.riffle_job_assets VALUES (1, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (1, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (1, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (1, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (2, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (2, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (2, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (2, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (3, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (3, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (3, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (3, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (4, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (4, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (4, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (4, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (5, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (5, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (5, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (5, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (6, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (6, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (6, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (6, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (7, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (7, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (7, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (7, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (8, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (8, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (8, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (8, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (9, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (9, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (9, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (9, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (10, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (10, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (10, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (10, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_job_assets VALUES (11, '5f467a4dd6e21f170779ac7bdfc99a00d2c6a2a2d174839c6716d291dcaae997');
INSERT INTO public.riffle_job_assets VALUES (11, '13cc6cb32459173dc04e9d56ddd3636d06993007bc11e405549d74481d552dc9');
INSERT INTO public.riffle_job_assets VALUES (11, 'bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e');
INSERT INTO public.riffle_job_assets VALUES (11, '61bfe80e3ecce2e15b62462095e8c0fe719b6a3b223d436a9668109b160ea5d5');
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (1, '206147tlolliw12zffupi2otan', 'first', 'project/scene.yaml', '@FOLDER@', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"png","input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/done.png","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'done', 1, 1798218077482, 1798218077578, 1798218077626);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (2, '1qcawny2yj1gj13ilbq2yery2n', NULL, 'project/scene.yaml', '@FOLDER@/results/rows', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"small"},"format":"png","input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":true,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/","project":"project","scale":2,"time":0.1}}', 0, 2, 3, 600000, 'queued', 0, 1798218077772, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (3, '7kyl7dr46zl3w5yyi7lnwxmg', NULL, 'project/scene.yaml', '@FOLDER@/results', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":true,"compression":"fast","dither":"none","loop":2,"matteRGBA":[255,255,255,255]},"format":"gif","fps":5,"input":{"overrides":{"inset":"2"},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":99,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.gif","project":"project","row":2,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218077881, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (4, '16zqgr730he22395stu2amddqx', NULL, 'project/scene.yaml', '@FOLDER@/results', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast","maxBytes":100000,"quality":95},"format":"jpeg","input":{"dataPath":"project/rows.csv","overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.jpg","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218077994, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (5, 'm30axyepv6021fvnvw7fd5huu', NULL, 'project/scene.yaml', '@FOLDER@/results', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"frames","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/frames","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218078114, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (6, '2wmzxbs5mg66e2y8fzpelozc5y', NULL, 'project/scene.yaml', '@FOLDER@/results', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"sheet","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/sheet.png","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218078233, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (7, '2qp704wyaqxlx243udkrtiur8p', NULL, 'project/scene.yaml', 's3://riffle-test/@PREFIX@/rows', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"small"},"format":"png","input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":true,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/","project":"project","scale":2,"time":0.1}}', 0, 2, 3, 600000, 'queued', 0, 1798218078347, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (8, '2gw5ndsfm2bi2fkdas146se54', NULL, 'project/scene.yaml', 's3://riffle-test/@PREFIX@', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":true,"compression":"fast","dither":"none","loop":2,"matteRGBA":[255,255,255,255]},"format":"gif","fps":5,"input":{"overrides":{"inset":"2"},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":99,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.gif","project":"project","row":2,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218078459, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (9, '1yw848eahbden326exzupm1r9t', NULL, 'project/scene.yaml', 's3://riffle-test/@PREFIX@', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast","maxBytes":100000,"quality":95},"format":"jpeg","input":{"dataPath":"project/rows.csv","overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/one.jpg","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218078590, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (10, 'qqgzdys9q7oy3e22fj0h0cmvp', NULL, 'project/scene.yaml', 's3://riffle-test/@PREFIX@', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"frames","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/frames","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218078695, NULL, NULL);
INSERT INTO public.riffle_jobs OVERRIDING SYSTEM VALUE VALUES (11, '2wi9bpzmj56cr5ry19wvulnt3', NULL, 'project/scene.yaml', 's3://riffle-test/@PREFIX@', '{"fileList":"bd06ceb05fdc2d4086183054a922872b76faacccb81473e6bb49a3986a6c1b1e","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast"},"format":"sheet","fps":5,"input":{"overrides":{},"path":"project/scene.yaml"},"isStrict":false,"limits":{"canvasPixels":64000000,"canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,"sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/sheet.png","project":"project","row":1,"scale":1}}', 0, 1, 3, 600000, 'queued', 0, 1798218078820, NULL, NULL);
INSERT INTO public.riffle_schema VALUES (1);
SELECT pg_catalog.setval('public.riffle_jobs_id_seq', 11, true);
ALTER TABLE ONLY public.riffle_assets
    ADD CONSTRAINT riffle_assets_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.riffle_chunks
    ADD CONSTRAINT riffle_chunks_pkey PRIMARY KEY (job, start);
ALTER TABLE ONLY public.riffle_job_assets
    ADD CONSTRAINT riffle_job_assets_pkey PRIMARY KEY (job, hash);
ALTER TABLE ONLY public.riffle_jobs
    ADD CONSTRAINT riffle_jobs_key_key UNIQUE (key);
ALTER TABLE ONLY public.riffle_jobs
    ADD CONSTRAINT riffle_jobs_nonce_key UNIQUE (nonce);
ALTER TABLE ONLY public.riffle_jobs
    ADD CONSTRAINT riffle_jobs_pkey PRIMARY KEY (id);
CREATE INDEX riffle_chunks_due ON public.riffle_chunks USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX riffle_chunks_in_line ON public.riffle_chunks USING btree (priority DESC, job, start) WHERE (state = 'queued'::text);
CREATE INDEX riffle_job_assets_by_hash ON public.riffle_job_assets USING btree (hash);
CREATE INDEX riffle_jobs_by_state ON public.riffle_jobs USING btree (state, id);
ALTER TABLE ONLY public.riffle_chunks
    ADD CONSTRAINT riffle_chunks_job_fkey FOREIGN KEY (job) REFERENCES public.riffle_jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.riffle_job_assets
    ADD CONSTRAINT riffle_job_assets_hash_fkey FOREIGN KEY (hash) REFERENCES public.riffle_assets(hash);
ALTER TABLE ONLY public.riffle_job_assets
    ADD CONSTRAINT riffle_job_assets_job_fkey FOREIGN KEY (job) REFERENCES public.riffle_jobs(id) ON DELETE CASCADE;
