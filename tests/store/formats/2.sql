BEGIN TRANSACTION;
CREATE TABLE allowances (
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        learner_id TEXT NOT NULL REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        opens_at TEXT,
        closes_at TEXT,
        extra_minutes BIGINT NOT NULL,
        is_excused BIGINT NOT NULL,
        PRIMARY KEY (assessment_id, learner_id)
    );
INSERT INTO "allowances" VALUES('81cd18d15cc4901faf583d3e','ae69d61af1bc5b4a9276268b','4455fa3b77a7639cb50a5727',NULL,NULL,0,1);
CREATE TABLE announcements (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        created_at TEXT NOT NULL,
        text TEXT NOT NULL
    );
INSERT INTO "announcements" VALUES('9e12889867b6','4455fa3b77a7639cb50a5727','81cd18d15cc4901faf583d3e','2027-12-17T17:00:00.000Z','Question 2: read *twice*.');
CREATE TABLE api_keys (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    , made_by TEXT NOT NULL DEFAULT '');
INSERT INTO "api_keys" VALUES('c562dfa6c9c2','4455fa3b77a7639cb50a5727','LMS','lms','e107293fed92905908ef1fec8be28ce2d278d388260362d33d055220fb1a603e','2027-12-17T17:00:00.000Z',NULL,'');
INSERT INTO "api_keys" VALUES('da280406e929','4455fa3b77a7639cb50a5727','instructor','instructor','c24dad063043abd551a182dece7e051ef15c448c4f140337a41ae268995f19bf','2027-12-17T17:00:00.000Z',NULL,'');
CREATE TABLE assessments (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        last_closes_at TEXT NOT NULL,
        released_at TEXT,
        settle_at TEXT,
        plan TEXT NOT NULL,
        slots TEXT NOT NULL,
        corrections TEXT NOT NULL DEFAULT '[]',
        bank_toml TEXT NOT NULL
    );
INSERT INTO "assessments" VALUES('81cd18d15cc4901faf583d3e','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','2027-12-18T17:00:00.000Z','2027-12-18T16:00:00.000Z',NULL,'{"kind":"exam","bank":"shapes","title":"Shapes","instructions":"","timezone":"America/Denver","opens_at":"2027-12-17T16:00:00.000Z","closes_at":"2027-12-18T16:00:00.000Z","minutes":120,"room_code":"","attempts":3,"variants":1,"hints":true,"late":[],"extra_credit":[],"release":"auto","expected_students":null}','[[1,"A triangle",4,false],[2,"Capital",2,false],[3,"Primes",1,false]]','[{"id":"91e0e1dfc81ced4a","kind":"void","template":"own.pool-2-question-1","part":"","summary":"“Capital”: void, with full marks for everyone"}]','title = "Shapes"
[[pool]]
templates = ["shapes.area"]
points = 4
[[pool]]
points = 2
[[pool.question]]
title = "Capital"
text = "What is the capital of Australia?"
options = ["Sydney", "Canberra", "Perth"]
answer = "Sydney"
[[pool]]
[[pool.question]]
title = "Primes"
text = "Which are prime?"
options = ["1", "2", "3", "4"]
answer = ["2", "3"]
');
INSERT INTO "assessments" VALUES('1a0b3169f3b12ead11802c13','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','2027-12-19T16:00:00.000Z','2027-12-19T16:00:00.000Z',NULL,'{"kind":"homework","bank":"quiz","title":"Quiz","instructions":"","timezone":"America/Denver","opens_at":"2027-12-17T16:00:00.000Z","closes_at":"2027-12-18T16:00:00.000Z","minutes":null,"room_code":"","attempts":3,"variants":1,"hints":true,"late":[["2027-12-19T16:00:00.000Z",50]],"extra_credit":[2],"release":"auto","expected_students":null}','[[1,"Size and parameters of a convolutional layer",4,false],[2,"Pool 2",6,true]]','[]','title = "Quiz"
[[pool]]
templates = ["cnn.conv-layer"]
points = 4
[[pool]]
templates = ["rl.q-update", "rnn.lstm-step"]
points = 6
');
INSERT INTO "assessments" VALUES('834434e566e16192dd81ab89','bae446de850ad89b96ff9414','2027-12-17T17:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-18T16:00:00.000Z',NULL,'{"kind":"homework","bank":"quiz","title":"Quiz","instructions":"","timezone":"America/Edmonton","opens_at":"2027-12-17T16:00:00.000Z","closes_at":"2027-12-18T16:00:00.000Z","minutes":null,"room_code":"","attempts":3,"variants":1,"hints":true,"late":[],"extra_credit":[],"release":"auto","expected_students":null}','[[1,"Size and parameters of a convolutional layer",4,false],[2,"Pool 2",6,false]]','[]','title = "Quiz"
[[pool]]
templates = ["cnn.conv-layer"]
points = 4
[[pool]]
templates = ["rl.q-update", "rnn.lstm-step"]
points = 6
');
CREATE TABLE course_banks (
        course_id TEXT NOT NULL REFERENCES courses (id),
        id TEXT NOT NULL,
        revision TEXT NOT NULL,
        changed_at TEXT NOT NULL,
        toml TEXT NOT NULL,
        PRIMARY KEY (course_id, id)
    );
INSERT INTO "course_banks" VALUES('4455fa3b77a7639cb50a5727','own','37ec91c964692f34','2027-12-17T17:00:00.000Z','title = "Quiz"
[[pool]]
templates = ["cnn.conv-layer"]
points = 4
[[pool]]
templates = ["rl.q-update", "rnn.lstm-step"]
points = 6
');
CREATE TABLE course_links (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    );
INSERT INTO "course_links" VALUES('d137abd6d29a','4455fa3b77a7639cb50a5727','autumn','1dbbbc718ea4ad2008cf142ef9fa4243fc4a920ba08b2e93451f8b87d69b6792','2027-12-17T17:00:00.000Z',NULL);
CREATE TABLE courses (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL
    , timezone TEXT NOT NULL DEFAULT '', last_change BIGINT NOT NULL DEFAULT 0);
INSERT INTO "courses" VALUES('4455fa3b77a7639cb50a5727','CMPUT 366','2027-12-17T17:00:00.000Z','America/Denver',15);
INSERT INTO "courses" VALUES('bae446de850ad89b96ff9414','CMPUT 262','2027-12-17T17:00:00.000Z','America/Edmonton',2);
CREATE TABLE drills (
        variant_id TEXT PRIMARY KEY REFERENCES variants (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        bank TEXT NOT NULL,
        number BIGINT NOT NULL,
        outcome TEXT NOT NULL
    );
INSERT INTO "drills" VALUES('fd2f491a07a2a44a6674dfea','bae446de850ad89b96ff9414','63b1d37e2ebe64bfdf63c8cc','rl.q-update','',1,'missed');
INSERT INTO "drills" VALUES('708bbdf075a3d3a974eefed0','bae446de850ad89b96ff9414','63b1d37e2ebe64bfdf63c8cc','rl.q-update','',2,'right');
CREATE TABLE learner_identifiers (
        course_id TEXT NOT NULL REFERENCES courses (id),
        scheme TEXT NOT NULL,
        value TEXT NOT NULL,
        learner_id TEXT NOT NULL REFERENCES learners (id) DEFERRABLE INITIALLY DEFERRED, is_spare BIGINT NOT NULL DEFAULT 0,
        PRIMARY KEY (course_id, scheme, value)
    );
INSERT INTO "learner_identifiers" VALUES('4455fa3b77a7639cb50a5727','api','zoë','22b8192a8d2141c108459813',0);
INSERT INTO "learner_identifiers" VALUES('4455fa3b77a7639cb50a5727','api','bob','32f38bf6273f6a9fa9f36652',0);
INSERT INTO "learner_identifiers" VALUES('4455fa3b77a7639cb50a5727','api','cy','027b6a14976a03568c0eada3',0);
INSERT INTO "learner_identifiers" VALUES('4455fa3b77a7639cb50a5727','api','eve','ae69d61af1bc5b4a9276268b',0);
INSERT INTO "learner_identifiers" VALUES('4455fa3b77a7639cb50a5727','api','dee','5d0891d462f56db6a4409ee0',0);
INSERT INTO "learner_identifiers" VALUES('bae446de850ad89b96ff9414','lti:bb1d6b36','5','63b1d37e2ebe64bfdf63c8cc',0);
INSERT INTO "learner_identifiers" VALUES('bae446de850ad89b96ff9414','signed-in','d4fd79152c40d0fda547b7511986c6ed71d23e451661bf68dad14d4e623f8aa2','63b1d37e2ebe64bfdf63c8cc',0);
INSERT INTO "learner_identifiers" VALUES('bae446de850ad89b96ff9414','signed-in','6026662f8ab61cca02646a472818dddc909c71118e631c9a136abbea1983e652','63b1d37e2ebe64bfdf63c8cc',0);
INSERT INTO "learner_identifiers" VALUES('bae446de850ad89b96ff9414','signed-in','9ad96084d76ff57332d7673336e0414ade357f43c0383eb30f7730b6d2667d45','63b1d37e2ebe64bfdf63c8cc',0);
CREATE TABLE learners (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        counted_since TEXT NOT NULL DEFAULT '',
        actions BIGINT NOT NULL DEFAULT 0
    , name TEXT NOT NULL DEFAULT '', given_name TEXT NOT NULL DEFAULT '', family_name TEXT NOT NULL DEFAULT '', section TEXT NOT NULL DEFAULT '', standing TEXT NOT NULL DEFAULT 'guest', extra_percent BIGINT NOT NULL DEFAULT 0);
INSERT INTO "learners" VALUES('22b8192a8d2141c108459813','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','',0,'Zoë','','','','active',0);
INSERT INTO "learners" VALUES('32f38bf6273f6a9fa9f36652','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','',0,'Bob','','','','active',0);
INSERT INTO "learners" VALUES('027b6a14976a03568c0eada3','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','',0,'Cy','','','','active',0);
INSERT INTO "learners" VALUES('ae69d61af1bc5b4a9276268b','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','',0,'Eve','','','','active',0);
INSERT INTO "learners" VALUES('5d0891d462f56db6a4409ee0','4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','',0,'Dee','','','','active',50);
INSERT INTO "learners" VALUES('63b1d37e2ebe64bfdf63c8cc','bae446de850ad89b96ff9414','2027-12-17T17:00:00.000Z','2027-12-17T17:00:00.000Z',2,'User 5','','','','active',0);
CREATE TABLE lesson_entries (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        lesson TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        times BIGINT NOT NULL DEFAULT 1,
        created_at TEXT NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (learner_id, lesson, kind, name)
    );
CREATE TABLE lesson_runs (
        id TEXT PRIMARY KEY,
        created_at TEXT NOT NULL,
        bytes BIGINT NOT NULL DEFAULT 0,
        job TEXT NOT NULL,
        findings TEXT,
        content TEXT
    );
CREATE TABLE lti_contexts (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        platform_id TEXT NOT NULL REFERENCES lti_platforms (id),
        lms_id TEXT NOT NULL,
        title TEXT NOT NULL,
        members_url TEXT NOT NULL DEFAULT '',
        columns_url TEXT NOT NULL DEFAULT '',
        synced_at TEXT,
        picked_at TEXT,
        look_at TEXT,
        UNIQUE (platform_id, lms_id)
    );
INSERT INTO "lti_contexts" VALUES('8e5cd73c68f9dce1d7381746','bae446de850ad89b96ff9414','bb1d6b36','2','CMPUT 262','http://127.0.0.1:36245/2/members?type_id=1','http://127.0.0.1:36245/2/lineitems?type_id=1',NULL,'2027-12-17T17:00:00.000Z','2027-12-17T17:00:20.000Z');
CREATE TABLE lti_keys (number BIGINT PRIMARY KEY, pem TEXT NOT NULL, retired_at TEXT);
CREATE TABLE lti_links (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        context_id TEXT NOT NULL REFERENCES lti_contexts (id) ON DELETE CASCADE,
        lms_id TEXT NOT NULL,
        title TEXT NOT NULL,
        item TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        goals TEXT NOT NULL,
        column_url TEXT NOT NULL,
        created_at TEXT NOT NULL,
        UNIQUE (context_id, lms_id)
    );
INSERT INTO "lti_links" VALUES('382030882a2872b62f5f6bb9','bae446de850ad89b96ff9414','8e5cd73c68f9dce1d7381746','1','Quiz','assessment~bae446de850ad89b96ff9414~834434e566e16192dd81ab89~ce8ff497ce355780cecffd04','assessment','834434e566e16192dd81ab89','[]','http://127.0.0.1:36245/2/lineitems/1/lineitem?type_id=1','2027-12-17T17:00:00.000Z');
CREATE TABLE lti_members (
        context_id TEXT NOT NULL REFERENCES lti_contexts (id) ON DELETE CASCADE,
        subject TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        role TEXT NOT NULL,
        staff_id TEXT REFERENCES staff (id) ON DELETE SET NULL,
        PRIMARY KEY (context_id, subject)
    );
INSERT INTO "lti_members" VALUES('8e5cd73c68f9dce1d7381746','1','bae446de850ad89b96ff9414','instructor','90d5b875ab8a');
INSERT INTO "lti_members" VALUES('8e5cd73c68f9dce1d7381746','5','bae446de850ad89b96ff9414','student',NULL);
CREATE TABLE lti_platforms (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        issuer TEXT NOT NULL,
        client_id TEXT NOT NULL,
        login_url TEXT NOT NULL,
        token_url TEXT NOT NULL,
        keys_url TEXT NOT NULL,
        audience TEXT NOT NULL,
        origins TEXT NOT NULL,
        deployments TEXT NOT NULL,
        is_enabled BIGINT NOT NULL DEFAULT 1,
        failures BIGINT NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '',
        resume_at TEXT NOT NULL DEFAULT '',
        UNIQUE (issuer, client_id)
    );
INSERT INTO "lti_platforms" VALUES('bb1d6b36','Campus','http://127.0.0.1:36245','client-1','http://127.0.0.1:36245/auth','http://127.0.0.1:36245/token','http://127.0.0.1:36245/keys','http://127.0.0.1:36245/token','["http://127.0.0.1:36245"]','["1"]',1,0,'','');
CREATE TABLE lti_scores (
        link_id TEXT NOT NULL REFERENCES lti_links (id) ON DELETE CASCADE,
        subject TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        platform_id TEXT NOT NULL REFERENCES lti_platforms (id),
        given DOUBLE PRECISION,
        maximum DOUBLE PRECISION NOT NULL,
        progress TEXT NOT NULL,
        earned TEXT NOT NULL,
        version BIGINT NOT NULL DEFAULT 1,
        tries BIGINT NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '',
        send_at TEXT,
        PRIMARY KEY (link_id, subject)
    );
INSERT INTO "lti_scores" VALUES('382030882a2872b62f5f6bb9','5','bae446de850ad89b96ff9414','bb1d6b36',4.0,10.0,'Completed','[]',2,0,'','2027-12-22T17:00:04.000Z');
CREATE TABLE lti_tickets (
        token_digest TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        expires_at TEXT NOT NULL,
        content TEXT NOT NULL
    );
INSERT INTO "lti_tickets" VALUES('787b60be2f020105844651e2e3a81bcb5beee8592a51b7f1c9de5640c839f04a','choice','2027-12-18T01:00:00.000Z','[["8e5cd73c68f9dce1d7381746", "bae446de850ad89b96ff9414", "bb1d6b36", "2", "CMPUT 262", "http://127.0.0.1:36245/2/members?type_id=1", "http://127.0.0.1:36245/2/lineitems?type_id=1", null, null, "2027-12-17T17:00:00.000Z"], "1", "http://127.0.0.1:36245/return/2", true, true, {"https://purl.imsglobal.org/spec/lti-dl/claim/data": "opaque"}]');
CREATE TABLE marks (
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        learner_id TEXT NOT NULL REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        status TEXT NOT NULL,
        points DOUBLE PRECISION,
        out_of DOUBLE PRECISION NOT NULL,
        change BIGINT NOT NULL,
        changed_at TEXT NOT NULL,
        PRIMARY KEY (assessment_id, learner_id)
    );
INSERT INTO "marks" VALUES('81cd18d15cc4901faf583d3e','ae69d61af1bc5b4a9276268b','4455fa3b77a7639cb50a5727','excused',NULL,7.0,1,'2027-12-17T17:00:00.000Z');
INSERT INTO "marks" VALUES('1a0b3169f3b12ead11802c13','5d0891d462f56db6a4409ee0','4455fa3b77a7639cb50a5727','graded',4.0,4.0,14,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('834434e566e16192dd81ab89','63b1d37e2ebe64bfdf63c8cc','bae446de850ad89b96ff9414','graded',4.0,10.0,2,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('81cd18d15cc4901faf583d3e','027b6a14976a03568c0eada3','4455fa3b77a7639cb50a5727','graded',2.0,7.0,8,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('81cd18d15cc4901faf583d3e','22b8192a8d2141c108459813','4455fa3b77a7639cb50a5727','graded',2.0,7.0,9,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('81cd18d15cc4901faf583d3e','32f38bf6273f6a9fa9f36652','4455fa3b77a7639cb50a5727','graded',2.0,7.0,10,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('81cd18d15cc4901faf583d3e','5d0891d462f56db6a4409ee0','4455fa3b77a7639cb50a5727','absent',NULL,7.0,7,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('1a0b3169f3b12ead11802c13','027b6a14976a03568c0eada3','4455fa3b77a7639cb50a5727','absent',NULL,4.0,11,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('1a0b3169f3b12ead11802c13','22b8192a8d2141c108459813','4455fa3b77a7639cb50a5727','absent',NULL,4.0,12,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('1a0b3169f3b12ead11802c13','32f38bf6273f6a9fa9f36652','4455fa3b77a7639cb50a5727','absent',NULL,4.0,13,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('1a0b3169f3b12ead11802c13','ae69d61af1bc5b4a9276268b','4455fa3b77a7639cb50a5727','absent',NULL,4.0,15,'2027-12-22T17:00:04.000Z');
CREATE TABLE mistakes (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        name TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        feedback TEXT NOT NULL,
        questions BIGINT NOT NULL,
        last_made_at TEXT NOT NULL,
        PRIMARY KEY (learner_id, template, name)
    );
CREATE TABLE personal_links (
        token_digest TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        created_at TEXT NOT NULL,
        expires_at TEXT,
        made_by TEXT NOT NULL,
        used_at TEXT
    );
INSERT INTO "personal_links" VALUES('b9846284d5fb1b2d5808ebd2f6736b01b82617c49c9a98a573efbce686f2aa05','4455fa3b77a7639cb50a5727','32f38bf6273f6a9fa9f36652','2027-12-17T17:00:00.000Z',NULL,'',NULL);
INSERT INTO "personal_links" VALUES('edcd9e080caaafc85e7043f2699c77b4f4e3878f9029c87ad516e6e7704b866f','4455fa3b77a7639cb50a5727','027b6a14976a03568c0eada3','2027-12-17T17:00:00.000Z',NULL,'',NULL);
INSERT INTO "personal_links" VALUES('cdee274f01d0e568e251bf376e7b3a42d283ef945609ededf9580af35469b211','4455fa3b77a7639cb50a5727','5d0891d462f56db6a4409ee0','2027-12-17T17:00:00.000Z',NULL,'',NULL);
INSERT INTO "personal_links" VALUES('d1e3e232f2924a199ceaefd7dad063e3297aa40577b8bf9123559ff6158a796d','4455fa3b77a7639cb50a5727','ae69d61af1bc5b4a9276268b','2027-12-17T17:00:00.000Z',NULL,'',NULL);
INSERT INTO "personal_links" VALUES('9ca831edc9edfb7385dc1c9e472b7e1a41aeb3ca6bc42561b14eb580f8e2b4ad','4455fa3b77a7639cb50a5727','22b8192a8d2141c108459813','2027-12-17T17:00:00.000Z',NULL,'',NULL);
CREATE TABLE private_links (
        learner_id TEXT PRIMARY KEY REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        course_link_id TEXT REFERENCES course_links (id),
        token_digest TEXT NOT NULL UNIQUE
    );
CREATE TABLE publications (
        course_id TEXT NOT NULL REFERENCES courses (id),
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (course_id, kind, name)
    );
INSERT INTO "publications" VALUES('4455fa3b77a7639cb50a5727','bank','own');
CREATE TABLE queries (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        part TEXT NOT NULL,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        created_at TEXT NOT NULL,
        reply TEXT NOT NULL,
        closed_at TEXT,
        closed_by TEXT NOT NULL
    );
INSERT INTO "queries" VALUES('7f4e2851cc8a737a304075c3','4455fa3b77a7639cb50a5727','078d8f9a9670f9802ec85011','area','query','Is this not half?','2027-12-22T17:00:04.000Z','',NULL,'');
CREATE TABLE questions (
        variant_id TEXT PRIMARY KEY REFERENCES variants (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        sitting_id TEXT NOT NULL REFERENCES sittings (id),
        number BIGINT NOT NULL,
        draw BIGINT NOT NULL,
        template TEXT NOT NULL,
        score DOUBLE PRECISION NOT NULL,
        points DOUBLE PRECISION NOT NULL,
        override DOUBLE PRECISION,
        unreadable BIGINT NOT NULL,
        revision BIGINT,
        saved_at TEXT,
        answers TEXT NOT NULL,
        verdicts TEXT NOT NULL,
        UNIQUE (sitting_id, number, draw)
    );
INSERT INTO "questions" VALUES('078d8f9a9670f9802ec85011','4455fa3b77a7639cb50a5727','482c97c1061c745de693655e',1,1,'shapes.area',0.0,0.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"area":"631"}','{"area":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer.","mistake":null},"twice":{"status":"blank","score":0.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('1879ebf882082bc24c55bd7c','4455fa3b77a7639cb50a5727','482c97c1061c745de693655e',2,1,'own.pool-2-question-1',1.0,2.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"answer":"b36f06"}','{"answer":{"status":"correct","score":1.0,"feedback":"This was withdrawn, so everyone has full marks for it.","mistake":null}}');
INSERT INTO "questions" VALUES('e50abbc1c4b9b0c109d8ba4e','4455fa3b77a7639cb50a5727','482c97c1061c745de693655e',3,1,'own.pool-3-question-1',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('a7ebbf2079d29017cd7322c1','4455fa3b77a7639cb50a5727','6014bf5cb6be0323c211c6e8',1,1,'shapes.area',0.0,0.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"area":"804"}','{"area":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer.","mistake":null},"twice":{"status":"blank","score":0.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('a8e0e5dae5c29be4850f12c3','4455fa3b77a7639cb50a5727','6014bf5cb6be0323c211c6e8',2,1,'own.pool-2-question-1',1.0,2.0,NULL,0,NULL,NULL,'{}','{"answer":{"status":"correct","score":1.0,"feedback":"This was withdrawn, so everyone has full marks for it.","mistake":null}}');
INSERT INTO "questions" VALUES('f11aca245904aae1dadeee98','4455fa3b77a7639cb50a5727','6014bf5cb6be0323c211c6e8',3,1,'own.pool-3-question-1',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('4eb599e6a14f057e703cda7b','4455fa3b77a7639cb50a5727','723498337ad4eb823d701313',1,1,'shapes.area',0.0,0.0,NULL,1,NULL,'2027-12-17T17:00:00.000Z','{"area":"3 +"}','{"area":{"status":"unreadable","score":0.0,"feedback":"“+” at character 3 needs something after it.","mistake":null},"twice":{"status":"blank","score":0.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('a112af9f5b250a8b6535038b','4455fa3b77a7639cb50a5727','723498337ad4eb823d701313',2,1,'own.pool-2-question-1',1.0,2.0,NULL,0,NULL,NULL,'{}','{"answer":{"status":"correct","score":1.0,"feedback":"This was withdrawn, so everyone has full marks for it.","mistake":null}}');
INSERT INTO "questions" VALUES('78a9ec18f57c807eb037cdc9','4455fa3b77a7639cb50a5727','723498337ad4eb823d701313',3,1,'own.pool-3-question-1',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('f7e8ecad1bde40d5986bbb6f','4455fa3b77a7639cb50a5727','1abfbd4cf72326f39e214523',1,1,'cnn.conv-layer',1.0,4.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"output_size":"24","parameters":"224"}','{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('7d3ab8bcf3a9b7a244b96e5e','4455fa3b77a7639cb50a5727','1abfbd4cf72326f39e214523',2,1,'rnn.lstm-step',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('873fe935272df0de59ce94dc','bae446de850ad89b96ff9414','1437e364c7712fcd6d06025c',1,1,'cnn.conv-layer',1.0,4.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"output_size":"19","parameters":"260"}','{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('90ceda1714076622fe36164f','bae446de850ad89b96ff9414','1437e364c7712fcd6d06025c',2,1,'rl.q-update',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
CREATE TABLE quizgen_migrations (number BIGINT PRIMARY KEY);
INSERT INTO "quizgen_migrations" VALUES(1);
INSERT INTO "quizgen_migrations" VALUES(2);
CREATE TABLE regraded_marks (
        regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
        sitting_id TEXT NOT NULL REFERENCES sittings (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        points_before DOUBLE PRECISION NOT NULL,
        points_earned DOUBLE PRECISION NOT NULL,
        points_after DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (regrade_id, sitting_id, number)
    );
INSERT INTO "regraded_marks" VALUES('9f05d95033139e1b40efc78a','482c97c1061c745de693655e',2,'4455fa3b77a7639cb50a5727',0.0,2.0,2.0);
INSERT INTO "regraded_marks" VALUES('9f05d95033139e1b40efc78a','6014bf5cb6be0323c211c6e8',2,'4455fa3b77a7639cb50a5727',0.0,2.0,2.0);
INSERT INTO "regraded_marks" VALUES('9f05d95033139e1b40efc78a','723498337ad4eb823d701313',2,'4455fa3b77a7639cb50a5727',0.0,2.0,2.0);
CREATE TABLE regrades (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        created_at TEXT NOT NULL,
        actor_id TEXT NOT NULL,
        actor_name TEXT NOT NULL,
        summary TEXT NOT NULL,
        reason TEXT NOT NULL,
        gained BIGINT NOT NULL,
        lost BIGINT NOT NULL,
        spared BIGINT NOT NULL,
        remedy TEXT NOT NULL,
        old_bank_toml TEXT,
        UNIQUE (assessment_id, number)
    );
INSERT INTO "regrades" VALUES('5e93871da3dec58cf211943c','4455fa3b77a7639cb50a5727','81cd18d15cc4901faf583d3e',1,'2027-12-22T17:00:04.000Z','aaa143703bbe','Instructor','“A triangle”: keys recomputed','Why.',0,0,0,'{"kind":"recompute","template":"shapes.area"}',NULL);
INSERT INTO "regrades" VALUES('9f05d95033139e1b40efc78a','4455fa3b77a7639cb50a5727','81cd18d15cc4901faf583d3e',2,'2027-12-22T17:00:04.000Z','aaa143703bbe','Instructor','“Capital”: void, with full marks for everyone','Why.',3,0,0,'{"kind":"void","template":"own.pool-2-question-1","correction":"91e0e1dfc81ced4a"}',NULL);
CREATE TABLE replaced_variants (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        content TEXT NOT NULL,
        PRIMARY KEY (variant_id, regrade_id)
    );
INSERT INTO "replaced_variants" VALUES('078d8f9a9670f9802ec85011','5e93871da3dec58cf211943c','4455fa3b77a7639cb50a5727','{"template":"shapes.area","title":"A triangle","seed":"2451778718259283823","parameters":{"base":631},"text":"A triangle has base 631 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"3786","abs":"0.1"},"answer":"3786","mistakes":[{"name":"added","answer":"637","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"7572","abs":"0.1"},"answer":"7572","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 631."],"solution":"The area is 3786."}');
INSERT INTO "replaced_variants" VALUES('a7ebbf2079d29017cd7322c1','5e93871da3dec58cf211943c','4455fa3b77a7639cb50a5727','{"template":"shapes.area","title":"A triangle","seed":"18147489144269825016","parameters":{"base":402},"text":"A triangle has base 402 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"2412","abs":"0.1"},"answer":"2412","mistakes":[{"name":"added","answer":"408","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"4824","abs":"0.1"},"answer":"4824","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 402."],"solution":"The area is 2412."}');
INSERT INTO "replaced_variants" VALUES('4eb599e6a14f057e703cda7b','5e93871da3dec58cf211943c','4455fa3b77a7639cb50a5727','{"template":"shapes.area","title":"A triangle","seed":"1207237109914365131","parameters":{"base":498},"text":"A triangle has base 498 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"2988","abs":"0.1"},"answer":"2988","mistakes":[{"name":"added","answer":"504","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"5976","abs":"0.1"},"answer":"5976","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 498."],"solution":"The area is 2988."}');
CREATE TABLE replies (
        api_key_id TEXT NOT NULL REFERENCES api_keys (id),
        idempotency_key TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        request_digest TEXT NOT NULL,
        created_at TEXT NOT NULL,
        status BIGINT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (api_key_id, idempotency_key)
    );
INSERT INTO "replies" VALUES('da280406e929','a','4455fa3b77a7639cb50a5727','5c6fc98c3d27ab63678933bdac9b5e69e939fc8b52dbc76fcd1b9c3a9b7ccf95','2027-12-17T17:00:00.000Z',201,'{"id":"9e12889867b6","created_at":"2027-12-17T17:00:00.000Z","text":"Question 2: read *twice*.","html":"<p>Question 2: read <em>twice</em>.</p>"}');
CREATE TABLE saves (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        answers TEXT NOT NULL,
        PRIMARY KEY (variant_id, number)
    );
INSERT INTO "saves" VALUES('078d8f9a9670f9802ec85011',1,'4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','{"area":"631"}');
INSERT INTO "saves" VALUES('a7ebbf2079d29017cd7322c1',1,'4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','{"area":"804"}');
INSERT INTO "saves" VALUES('1879ebf882082bc24c55bd7c',1,'4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','{"answer":"b36f06"}');
INSERT INTO "saves" VALUES('4eb599e6a14f057e703cda7b',1,'4455fa3b77a7639cb50a5727','2027-12-17T17:00:00.000Z','{"area":"3 +"}');
CREATE TABLE seen (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        fingerprint TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        PRIMARY KEY (learner_id, fingerprint)
    );
INSERT INTO "seen" VALUES('63b1d37e2ebe64bfdf63c8cc','1ccdca2da98af7a065a66805e7291766','bae446de850ad89b96ff9414');
INSERT INTO "seen" VALUES('63b1d37e2ebe64bfdf63c8cc','c34717662a913d215a38342bc08da8d1','bae446de850ad89b96ff9414');
CREATE TABLE server_secrets (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    );
INSERT INTO "server_secrets" VALUES('database','40cc74ffb0b6eedf63c46b304f2cf5f5b7537067bbc2930ef91258a7ed2c9916');
INSERT INTO "server_secrets" VALUES('site','d8fe4d02836e7349a336836596573e729152d82da5075ee9c0ebfc6e8575668f');
CREATE TABLE sittings (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id),
        kind TEXT NOT NULL,
        edition TEXT NOT NULL,
        learner_id TEXT REFERENCES learners (id),
        started_at TEXT,
        due_at TEXT,
        deadline TEXT,
        saved_at TEXT,
        finished_at TEXT,
        shown_at TEXT,
        set_aside_at TEXT,
        points DOUBLE PRECISION NOT NULL DEFAULT 0
    );
INSERT INTO "sittings" VALUES('482c97c1061c745de693655e','4455fa3b77a7639cb50a5727','81cd18d15cc4901faf583d3e','exam','bd55e7312c4cb17f','22b8192a8d2141c108459813','2027-12-17T17:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,'2027-12-22T17:00:04.000Z',NULL,2.0);
INSERT INTO "sittings" VALUES('6014bf5cb6be0323c211c6e8','4455fa3b77a7639cb50a5727','81cd18d15cc4901faf583d3e','exam','bd55e7312c4cb17f','32f38bf6273f6a9fa9f36652','2027-12-17T17:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,2.0);
INSERT INTO "sittings" VALUES('723498337ad4eb823d701313','4455fa3b77a7639cb50a5727','81cd18d15cc4901faf583d3e','exam','bd55e7312c4cb17f','027b6a14976a03568c0eada3','2027-12-17T17:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,2.0);
INSERT INTO "sittings" VALUES('1abfbd4cf72326f39e214523','4455fa3b77a7639cb50a5727','1a0b3169f3b12ead11802c13','homework','d69a8e9feb61c2d3','5d0891d462f56db6a4409ee0','2027-12-17T17:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-19T16:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,4.0);
INSERT INTO "sittings" VALUES('1437e364c7712fcd6d06025c','bae446de850ad89b96ff9414','834434e566e16192dd81ab89','homework','d69a8e9feb61c2d3','63b1d37e2ebe64bfdf63c8cc','2027-12-17T17:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,4.0);
CREATE TABLE staff (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    );
INSERT INTO "staff" VALUES('aaa143703bbe','4455fa3b77a7639cb50a5727','Instructor','instructor','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "staff" VALUES('6a9952a08693','4455fa3b77a7639cb50a5727','Assistant','assistant','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "staff" VALUES('90d5b875ab8a','bae446de850ad89b96ff9414','User 1','instructor','2027-12-17T17:00:00.000Z',NULL);
CREATE TABLE staff_tokens (
        token_digest TEXT NOT NULL,
        staff_id TEXT NOT NULL REFERENCES staff (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        kind TEXT NOT NULL,
        expires_at TEXT NOT NULL,
        made_by TEXT NOT NULL,
        PRIMARY KEY (token_digest, staff_id)
    );
INSERT INTO "staff_tokens" VALUES('66ddfa355fa816e1e1a1a0d407ea64fadcbb9defb447b1eaae177e04f8f392df','aaa143703bbe','4455fa3b77a7639cb50a5727','session','2028-02-15T17:00:00.000Z','');
INSERT INTO "staff_tokens" VALUES('14fe4cc15bd0d609bfecdecdc1f5919754d90137e1c56411cf6118ae3e04d0a0','90d5b875ab8a','bae446de850ad89b96ff9414','session','2028-02-15T17:00:00.000Z','');
INSERT INTO "staff_tokens" VALUES('70ffbcea83e812d2273bd8553b88899c7486854284f31a26c7601db5b1dad5d3','90d5b875ab8a','bae446de850ad89b96ff9414','session','2028-02-15T17:00:00.000Z','');
CREATE TABLE standings (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        recent TEXT NOT NULL,
        practised_at TEXT NOT NULL,
        due_at TEXT NOT NULL,
        card TEXT NOT NULL,
        PRIMARY KEY (learner_id, template)
    );
INSERT INTO "standings" VALUES('63b1d37e2ebe64bfdf63c8cc','rl.q-update','bae446de850ad89b96ff9414','01','2027-12-17T17:00:01.000Z','2027-12-18T17:00:01.000Z','{"card_id": 0, "state": 2, "step": null, "stability": 0.24668918777567272, "difficulty": 6.402115069296838, "due": "2027-12-18T17:00:01+00:00", "last_review": "2027-12-17T17:00:01+00:00"}');
CREATE TABLE submissions (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        attempt BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        answers TEXT NOT NULL,
        answers_digest TEXT NOT NULL,
        score DOUBLE PRECISION NOT NULL,
        verdicts TEXT NOT NULL,
        created_at TEXT NOT NULL,
        PRIMARY KEY (variant_id, attempt),
        UNIQUE (variant_id, answers_digest)
    );
INSERT INTO "submissions" VALUES('f7e8ecad1bde40d5986bbb6f',1,'4455fa3b77a7639cb50a5727','{"output_size":"-1"}','ffb41dafcbfc8da830ab92bb788a75613513f7d0b43430313e937cf33abe4d3f',0.0,'{"output_size":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer.","mistake":null},"parameters":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('f7e8ecad1bde40d5986bbb6f',2,'4455fa3b77a7639cb50a5727','{"output_size":"24","parameters":"224"}','93f0c9aa00638d34561dc1d3587bc8cae60fce60cbd8f62d5b24b1141a8ce586',1.0,'{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('873fe935272df0de59ce94dc',1,'bae446de850ad89b96ff9414','{"output_size":"19","parameters":"260"}','95c9f0d41cdda37ea62bcda38d17de68522553843295ca43b36396abf9552600',1.0,'{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('fd2f491a07a2a44a6674dfea',1,'bae446de850ad89b96ff9414','{"target":"-77"}','4177397df2a5c724571287c2992be55ef7ce89d3e8c68059e3f7eaeb8c85d870',0.0,'{"target":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer.","mistake":null},"q_new":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('708bbdf075a3d3a974eefed0',1,'bae446de850ad89b96ff9414','{"target":"3.65","q_new":"1.175"}','86abf9cb76af414c39562ac04e743c259943bc4e69b707ca13d190a6a6fc4e7a',1.0,'{"target":{"status":"correct","score":1.0,"feedback":"","mistake":null},"q_new":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2027-12-17T17:00:01.000Z');
CREATE TABLE variants (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        template TEXT NOT NULL,
        max_attempts BIGINT,
        ladder TEXT NOT NULL,
        hints_shown BIGINT NOT NULL DEFAULT 0,
        created_at TEXT NOT NULL,
        closed_at TEXT,
        content TEXT NOT NULL
    , learner_id TEXT REFERENCES learners (id));
INSERT INTO "variants" VALUES('078d8f9a9670f9802ec85011','4455fa3b77a7639cb50a5727','shapes.area',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"shapes.area","title":"A triangle","seed":"2451778718259283823","parameters":{"base":631},"text":"A triangle has base 631 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"1893","abs":"0.1"},"answer":"1893","mistakes":[{"name":"added","answer":"637","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"3786","abs":"0.1"},"answer":"3786","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 631."],"solution":"The area is 1893."}',NULL);
INSERT INTO "variants" VALUES('1879ebf882082bc24c55bd7c','4455fa3b77a7639cb50a5727','own.pool-2-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-2-question-1","title":"Capital","seed":"0","parameters":{},"text":"What is the capital of Australia?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"choice","value":"6d5809","labels":["6d5809","b36f06","c1b971"]},"answer":"6d5809","mistakes":[],"options":[{"label":"6d5809","text":"Sydney"},{"label":"c1b971","text":"Perth"},{"label":"b36f06","text":"Canberra"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('e50abbc1c4b9b0c109d8ba4e','4455fa3b77a7639cb50a5727','own.pool-3-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-3-question-1","title":"Primes","seed":"0","parameters":{},"text":"Which are prime?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"multi-select","value":["4e0740","d4735e"],"labels":["4b2277","4e0740","6b86b2","d4735e"]},"answer":"4e0740, d4735e","mistakes":[],"options":[{"label":"d4735e","text":"2"},{"label":"6b86b2","text":"1"},{"label":"4b2277","text":"4"},{"label":"4e0740","text":"3"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('a7ebbf2079d29017cd7322c1','4455fa3b77a7639cb50a5727','shapes.area',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"shapes.area","title":"A triangle","seed":"18147489144269825016","parameters":{"base":402},"text":"A triangle has base 402 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"1206","abs":"0.1"},"answer":"1206","mistakes":[{"name":"added","answer":"408","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"2412","abs":"0.1"},"answer":"2412","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 402."],"solution":"The area is 1206."}',NULL);
INSERT INTO "variants" VALUES('a8e0e5dae5c29be4850f12c3','4455fa3b77a7639cb50a5727','own.pool-2-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-2-question-1","title":"Capital","seed":"0","parameters":{},"text":"What is the capital of Australia?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"choice","value":"6d5809","labels":["6d5809","b36f06","c1b971"]},"answer":"6d5809","mistakes":[],"options":[{"label":"c1b971","text":"Perth"},{"label":"b36f06","text":"Canberra"},{"label":"6d5809","text":"Sydney"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('f11aca245904aae1dadeee98','4455fa3b77a7639cb50a5727','own.pool-3-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-3-question-1","title":"Primes","seed":"0","parameters":{},"text":"Which are prime?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"multi-select","value":["4e0740","d4735e"],"labels":["4b2277","4e0740","6b86b2","d4735e"]},"answer":"4e0740, d4735e","mistakes":[],"options":[{"label":"4e0740","text":"3"},{"label":"6b86b2","text":"1"},{"label":"d4735e","text":"2"},{"label":"4b2277","text":"4"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('4eb599e6a14f057e703cda7b','4455fa3b77a7639cb50a5727','shapes.area',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"shapes.area","title":"A triangle","seed":"1207237109914365131","parameters":{"base":498},"text":"A triangle has base 498 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"1494","abs":"0.1"},"answer":"1494","mistakes":[{"name":"added","answer":"504","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"2988","abs":"0.1"},"answer":"2988","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 498."],"solution":"The area is 1494."}',NULL);
INSERT INTO "variants" VALUES('a112af9f5b250a8b6535038b','4455fa3b77a7639cb50a5727','own.pool-2-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-2-question-1","title":"Capital","seed":"0","parameters":{},"text":"What is the capital of Australia?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"choice","value":"6d5809","labels":["6d5809","b36f06","c1b971"]},"answer":"6d5809","mistakes":[],"options":[{"label":"c1b971","text":"Perth"},{"label":"b36f06","text":"Canberra"},{"label":"6d5809","text":"Sydney"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('78a9ec18f57c807eb037cdc9','4455fa3b77a7639cb50a5727','own.pool-3-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-3-question-1","title":"Primes","seed":"0","parameters":{},"text":"Which are prime?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"multi-select","value":["4e0740","d4735e"],"labels":["4b2277","4e0740","6b86b2","d4735e"]},"answer":"4e0740, d4735e","mistakes":[],"options":[{"label":"4b2277","text":"4"},{"label":"4e0740","text":"3"},{"label":"d4735e","text":"2"},{"label":"6b86b2","text":"1"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('f7e8ecad1bde40d5986bbb6f','4455fa3b77a7639cb50a5727','cnn.conv-layer',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","seed":"2592539274950248418","parameters":{"size":24,"kernel":3,"padding":1,"stride":1,"channels":3,"filters":8},"text":"A convolutional layer takes an input of size $24 \\times 24 \\times 3$\n(height, width, channels) and applies 8 filters of size $3 \\times 3$,\nwith stride 1 and zero padding of 1 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","key":{"kind":"integer","value":"24","evaluated":true},"answer":"24","mistakes":[{"name":"padded-once","answer":"23","feedback":"The padding goes on both sides, so it adds to the width twice. Or it may be this: You may have counted the filter''s moves. It also has the position that it starts in."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","key":{"kind":"integer","value":"224"},"answer":"224","mistakes":[{"name":"no-bias","answer":"216","feedback":"Each filter also has a bias."},{"name":"bias-twice","answer":"232","feedback":"Each filter has one bias, and only one."},{"name":"channels-forgotten","answer":"80","feedback":"A filter has a weight for each of its positions in every input channel."}],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["In how many positions does one filter fit along a padded row? And does a\nfilter need new weights when it moves?","The width is $\\lfloor (H - K + 2P)/S \\rfloor + 1$. For the parameters,\ncount one filter''s weights and bias, then multiply.","Here $H - K + 2P = 24 - 3 + 2 \\times 1 = 23$, and one\nfilter has $3 \\times 3 \\times 3 = 27$ weights."],"solution":"With input width $H$, filter width $K$, padding $P$ and stride $S$, the output\nwidth is\n\n$$\\left\\lfloor \\frac{H - K + 2P}{S} \\right\\rfloor + 1\n= \\left\\lfloor \\frac{24 - 3 + 2 \\times 1}{1} \\right\\rfloor + 1\n= 24.$$\n\nThe output has one channel for each filter, so it is\n$24 \\times 24 \\times 8$.\n\nOne filter has $3 \\times 3 \\times 3 = 27$ weights and one\nbias, so the layer has $8 \\times (27 + 1) = 224$ parameters. A\nfilter uses the same weights wherever it is, so the input''s height and width do not\ncome into this."}',NULL);
INSERT INTO "variants" VALUES('7d3ab8bcf3a9b7a244b96e5e','4455fa3b77a7639cb50a5727','rnn.lstm-step',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"rnn.lstm-step","title":"One step of an LSTM cell","seed":"10969703435098440191","parameters":{"z_f":"1.4","z_i":"1.7","z_o":"1.4","z_c":"-1.1","c_prev":"-0.4"},"text":"A standard LSTM cell, with one unit and no peepholes, has the cell state\n$c_{t-1} = -0.4$. At step $t$ its pre-activations, biases included, are\n\n| Forget gate | Input gate | Output gate | Candidate |\n| --- | --- | --- | --- |\n| $1.4$ | $1.7$ | $1.4$ | $-1.1$ |\n\nIts activation functions are the logistic sigmoid $\\sigma$ and $\\tanh$, each in its\nusual places (as in PyTorch and Keras).","figures":[],"attachments":[],"parts":[{"name":"f","prompt":"Find the forget gate $f_t$.","key":{"kind":"number","value":"0.8021838885585817481543436","abs":"0.001","exact":"1/(1 + exp(-(7/5)))","evaluated":true},"answer":"0.8022","mistakes":[{"name":"tanh-gate","answer":"0.8854","feedback":"A gate uses $\\sigma$, which lies between 0 and 1."},{"name":"sign-in-sigmoid","answer":"0.1978","feedback":"Check the sign in $\\sigma(z) = 1/(1 + e^{-z})$."}],"options":[],"weight":1,"follows":[],"possible":["0","1"]},{"name":"i","prompt":"Find the input gate $i_t$.","key":{"kind":"number","value":"0.8455347349164652956660462","abs":"0.001","exact":"1/(1 + exp(-(17/10)))","evaluated":true},"answer":"0.8455","mistakes":[{"name":"tanh-gate","answer":"0.9354","feedback":"A gate uses $\\sigma$, which lies between 0 and 1."},{"name":"sign-in-sigmoid","answer":"0.1545","feedback":"Check the sign in $\\sigma(z) = 1/(1 + e^{-z})$."}],"options":[],"weight":1,"follows":[],"possible":["0","1"]},{"name":"o","prompt":"Find the output gate $o_t$.","key":{"kind":"number","value":"0.8021838885585817481543436","abs":"0.001","exact":"1/(1 + exp(-(7/5)))","evaluated":true},"answer":"0.8022","mistakes":[{"name":"tanh-gate","answer":"0.8854","feedback":"A gate uses $\\sigma$, which lies between 0 and 1."},{"name":"sign-in-sigmoid","answer":"0.1978","feedback":"Check the sign in $\\sigma(z) = 1/(1 + e^{-z})$."}],"options":[],"weight":1,"follows":[],"possible":["0","1"]},{"name":"candidate","prompt":"Find the candidate $\\tilde{c}_t$.","key":{"kind":"number","value":"-0.8004990217606297060114613","abs":"0.001","exact":"tanh(-11/10)","evaluated":true},"answer":"-0.8005","mistakes":[{"name":"sigmoid-candidate","answer":"0.2497","feedback":"The candidate is content, not a gate."}],"options":[],"weight":1,"follows":[],"possible":["-1","1"]},{"name":"c","prompt":"Find the new cell state $c_t$.","key":{"kind":"number","value":"-0.9977232835886965220648729","abs":"0.001","exact":"1/(1 + exp(-(7/5)))*(-2/5) + 1/(1 + exp(-(17/10)))*tanh(-11/10)"},"answer":"-0.9977","mistakes":[{"name":"gates-swapped","answer":"-0.9804","feedback":"The forget gate scales the old state, and the input gate scales the candidate."},{"name":"forget-inverted","answer":"-0.7560","feedback":"Despite its name, $f_t$ is the share of the old state that is kept."}],"options":[],"weight":1,"follows":["@f*(-0.4) + @i*@candidate"],"possible":["-1.4","1.4"]},{"name":"h","prompt":"Find the new hidden state $h_t$.","key":{"kind":"number","value":"-0.6101702124561413507701147","abs":"0.001","exact":"1/(1 + exp(-(7/5)))*tanh(1/(1 + exp(-(7/5)))*(-2/5) + 1/(1 + exp(-(17/10)))*tanh(-11/10))"},"answer":"-0.6102","mistakes":[{"name":"no-tanh","answer":"-0.8004","feedback":"The cell state is squashed before the output gate scales it."},{"name":"no-output-gate","answer":"-0.7606","feedback":"The output gate has not been used yet."}],"options":[],"weight":1,"follows":["@o*tanh(@c)"],"possible":null}],"hints":["Which values must lie between 0 and 1? Which gate keeps old memory, and\nwhich admits new?","Gates use $\\sigma(z) = 1/(1 + e^{-z})$ and the candidate uses $\\tanh$.\nThen $c_t = f_t c_{t-1} + i_t \\tilde{c}_t$ and $h_t = o_t \\tanh(c_t)$.","$f_t = \\sigma(1.4) \\approx 0.8022$, so the old state contributes\n$f_t c_{t-1} \\approx -0.3209$ to $c_t$."],"solution":"The gates are $f_t = \\sigma(1.4) \\approx 0.8022$, $i_t = \\sigma(1.7) \\approx 0.8455$ and\n$o_t = \\sigma(1.4) \\approx 0.8022$. The candidate is $\\tilde{c}_t = \\tanh(-1.1) \\approx -0.8005$.\n\nThe forget gate keeps a share of the old state, and the input gate admits a share of\nthe candidate:\n\n$$c_t = f_t c_{t-1} + i_t \\tilde{c}_t \\approx -0.3209 + (-0.6768) \\approx -0.9977.$$\n\nThe output gate then shows a share of the squashed state:\n\n$$h_t = o_t \\tanh(c_t) \\approx 0.8022 \\times (-0.7606) \\approx -0.6102.$$"}',NULL);
INSERT INTO "variants" VALUES('873fe935272df0de59ce94dc','bae446de850ad89b96ff9414','cnn.conv-layer',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","seed":"2326743737399282273","parameters":{"size":56,"kernel":5,"padding":2,"stride":3,"channels":1,"filters":10},"text":"A convolutional layer takes an input of size $56 \\times 56 \\times 1$\n(height, width, channels) and applies 10 filters of size $5 \\times 5$,\nwith stride 3 and zero padding of 2 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","key":{"kind":"integer","value":"19","evaluated":true},"answer":"19","mistakes":[{"name":"padded-once","answer":"18","feedback":"The padding goes on both sides, so it adds to the width twice. Or it may be this: You may have counted the filter''s moves. It also has the position that it starts in."},{"name":"rounded-up","answer":"20","feedback":"A last position that hangs over the edge does not count, so round down."},{"name":"stride-ignored","answer":"56","feedback":"That is the width at stride 1. This filter skips positions."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","key":{"kind":"integer","value":"260"},"answer":"260","mistakes":[{"name":"no-bias","answer":"250","feedback":"Each filter also has a bias."},{"name":"bias-twice","answer":"270","feedback":"Each filter has one bias, and only one."}],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["In how many positions does one filter fit along a padded row? And does a\nfilter need new weights when it moves?","The width is $\\lfloor (H - K + 2P)/S \\rfloor + 1$. For the parameters,\ncount one filter''s weights and bias, then multiply.","Here $H - K + 2P = 56 - 5 + 2 \\times 2 = 55$, and one\nfilter has $1 \\times 5 \\times 5 = 25$ weights."],"solution":"With input width $H$, filter width $K$, padding $P$ and stride $S$, the output\nwidth is\n\n$$\\left\\lfloor \\frac{H - K + 2P}{S} \\right\\rfloor + 1\n= \\left\\lfloor \\frac{56 - 5 + 2 \\times 2}{3} \\right\\rfloor + 1\n= 19.$$\n\nThe output has one channel for each filter, so it is\n$19 \\times 19 \\times 10$.\n\nOne filter has $1 \\times 5 \\times 5 = 25$ weights and one\nbias, so the layer has $10 \\times (25 + 1) = 260$ parameters. A\nfilter uses the same weights wherever it is, so the input''s height and width do not\ncome into this."}',NULL);
INSERT INTO "variants" VALUES('90ceda1714076622fe36164f','bae446de850ad89b96ff9414','rl.q-update',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"rl.q-update","title":"One Q-learning update","seed":"15194821772101923826","parameters":{"q":"2.2","reward":0,"alpha":"0.4","gamma":"0.95","next_values":["1.6","3.9","0.1"]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.4$ and\ndiscount $\\gamma = 0.95$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = 2.2$, and receives the reward $r = 0$. The actions of the next state $s''$ have the values $(1.6, 3.9, 0.1)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"3.705","abs":"0.001","rel":"0.002"},"answer":"3.705","mistakes":[{"name":"no-discount","answer":"3.9","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"1.773","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"error-for-target","answer":"1.505","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"2.802","abs":"0.001","rel":"0.002"},"answer":"2.802","mistakes":[{"name":"old-value-not-subtracted","answer":"3.682","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"0.602","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"3.103","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["2.2 + 0.4*(@target - 2.2)"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 3.9$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 3.9$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = 0 + 0.95 \\times 3.9 = 3.705.$$\n\nThe TD error is $3.705 - 2.2 = 1.505$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow 2.2 + 0.4 \\times 1.505 = 2.802.$$"}',NULL);
INSERT INTO "variants" VALUES('fd2f491a07a2a44a6674dfea','bae446de850ad89b96ff9414','rl.q-update',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"rl.q-update","title":"One Q-learning update","seed":"7515216313301608547","parameters":{"q":"-1.1","reward":-1,"alpha":"0.3","gamma":"0.75","next_values":["-2.3","2.1",5]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.3$ and\ndiscount $\\gamma = 0.75$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = -1.1$, and receives the reward $r = -1$. The actions of the next state $s''$ have the values $(-2.3, 2.1, 5)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"2.75","abs":"0.001","rel":"0.002"},"answer":"2.75","mistakes":[{"name":"no-discount","answer":"4","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"0.2","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"reward-discounted","answer":"3","feedback":"The reward arrives on this step, so it is not discounted."},{"name":"error-for-target","answer":"3.85","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"0.055","abs":"0.001","rel":"0.002"},"answer":"0.055","mistakes":[{"name":"old-value-not-subtracted","answer":"-0.275","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"1.155","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"1.595","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["-1.1 + 0.3*(@target - (-1.1))"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 5$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 5$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = -1 + 0.75 \\times 5 = 2.75.$$\n\nThe TD error is $2.75 - (-1.1) = 3.85$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow -1.1 + 0.3 \\times 3.85 = 0.055.$$"}','63b1d37e2ebe64bfdf63c8cc');
INSERT INTO "variants" VALUES('708bbdf075a3d3a974eefed0','bae446de850ad89b96ff9414','rl.q-update',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:01.000Z','2027-12-17T17:00:01.000Z','{"template":"rl.q-update","title":"One Q-learning update","seed":"1720482804771492995","parameters":{"q":"0.9","reward":"0.5","alpha":"0.1","gamma":"0.9","next_values":["3.2","3.4","3.4","3.5"]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.1$ and\ndiscount $\\gamma = 0.9$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = 0.9$, and receives the reward $r = 0.5$. The actions of the next state $s''$ have the values $(3.2, 3.4, 3.4, 3.5)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"3.65","abs":"0.001","rel":"0.002"},"answer":"3.65","mistakes":[{"name":"no-discount","answer":"4","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"3.5375","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"reward-discounted","answer":"3.6","feedback":"The reward arrives on this step, so it is not discounted."},{"name":"error-for-target","answer":"2.75","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"1.175","abs":"0.001","rel":"0.002"},"answer":"1.175","mistakes":[{"name":"old-value-not-subtracted","answer":"1.265","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"0.275","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"3.375","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["0.9 + 0.1*(@target - 0.9)"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 3.5$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 3.5$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = 0.5 + 0.9 \\times 3.5 = 3.65.$$\n\nThe TD error is $3.65 - 0.9 = 2.75$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow 0.9 + 0.1 \\times 2.75 = 1.175.$$"}','63b1d37e2ebe64bfdf63c8cc');
CREATE INDEX identifiers_by_learner ON learner_identifiers (learner_id, scheme, value);
CREATE INDEX drills_in_order ON drills (learner_id, template, bank, number);
CREATE INDEX lesson_runs_waiting ON lesson_runs (bytes, created_at, id);
CREATE INDEX replies_by_age ON replies (created_at);
CREATE INDEX learners_by_course ON learners (course_id, standing);
CREATE INDEX identifiers_in_any_case ON learner_identifiers (course_id, LOWER(value));
CREATE INDEX personal_links_by_learner ON personal_links (learner_id);
CREATE INDEX variants_by_learner ON variants (learner_id) WHERE learner_id IS NOT NULL;
CREATE INDEX assessments_by_course ON assessments (course_id);
CREATE INDEX assessments_by_close ON assessments (last_closes_at);
CREATE INDEX assessments_to_settle ON assessments (settle_at);
CREATE INDEX announcements_in_order ON announcements (assessment_id, created_at);
CREATE UNIQUE INDEX one_sitting_each ON sittings (assessment_id, learner_id)
        WHERE set_aside_at IS NULL;
CREATE INDEX sittings_by_assessment ON sittings (assessment_id, learner_id, id);
CREATE INDEX sittings_by_learner ON sittings (learner_id, deadline);
CREATE INDEX marks_by_change ON marks (course_id, change);
CREATE UNIQUE INDEX one_open_query ON queries (variant_id, part) WHERE closed_at IS NULL;
CREATE INDEX queries_by_variant ON queries (variant_id);
CREATE INDEX queries_by_course ON queries (course_id, closed_at);
CREATE INDEX unreadable_questions ON questions (course_id) WHERE unreadable > 0;
CREATE INDEX regraded_marks_by_sitting ON regraded_marks (sitting_id);
CREATE INDEX lti_tickets_by_age ON lti_tickets (expires_at);
CREATE INDEX lti_contexts_by_course ON lti_contexts (course_id);
CREATE INDEX lti_contexts_to_look_at ON lti_contexts (look_at);
CREATE INDEX lti_members_by_subject ON lti_members (subject);
CREATE INDEX lti_links_by_course ON lti_links (course_id, kind, name);
CREATE INDEX lti_links_by_item ON lti_links (item);
CREATE INDEX lti_scores_to_send ON lti_scores (platform_id, send_at);
CREATE INDEX lti_scores_by_course ON lti_scores (course_id);
COMMIT;
