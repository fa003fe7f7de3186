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
INSERT INTO "allowances" VALUES('6fa0368aef240537c697a352','3a712c69791fb45a78921212','d66be7f0364b069d8eaa47ad',NULL,NULL,0,1);
CREATE TABLE announcements (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        assessment_id TEXT NOT NULL REFERENCES assessments (id) ON DELETE CASCADE,
        created_at TEXT NOT NULL,
        text TEXT NOT NULL
    );
INSERT INTO "announcements" VALUES('f304008893db','d66be7f0364b069d8eaa47ad','6fa0368aef240537c697a352','2027-12-17T17:00:00.000Z','Question 2: read *twice*.');
CREATE TABLE api_keys (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    );
INSERT INTO "api_keys" VALUES('934053b59992','d66be7f0364b069d8eaa47ad','LMS','lms','532e2f505ebc7c7a86b644082d1e3f9d0d70f79cab11898580cfb358cd1f5533','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "api_keys" VALUES('5995a7eaac9b','d66be7f0364b069d8eaa47ad','instructor','instructor','c522df1454f1bdbc9a6bac9f10b160195fd4076f16ac9a6be6f76d4bd521a123','2027-12-17T17:00:00.000Z',NULL);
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
INSERT INTO "assessments" VALUES('6fa0368aef240537c697a352','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','2027-12-18T17:00:00.000Z','2027-12-18T16:00:00.000Z',NULL,'{"kind":"exam","bank":"shapes","title":"Shapes","instructions":"","timezone":"America/Edmonton","opens_at":"2027-12-17T16:00:00.000Z","closes_at":"2027-12-18T16:00:00.000Z","minutes":120,"room_code":"","attempts":3,"variants":1,"hints":true,"late":[],"extra_credit":[],"release":"auto","expected_students":null}','[[1,"A triangle",4,false],[2,"Capital",2,false],[3,"Primes",1,false]]','[{"id":"91e0e1dfc81ced4a","kind":"void","template":"own.pool-2-question-1","part":"","summary":"“Capital”: void, with full marks for everyone"}]','title = "Shapes"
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
INSERT INTO "assessments" VALUES('88a2a8af2f354c528a27b735','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','2027-12-19T16:00:00.000Z','2027-12-19T16:00:00.000Z',NULL,'{"kind":"homework","bank":"quiz","title":"Quiz","instructions":"","timezone":"America/Edmonton","opens_at":"2027-12-17T16:00:00.000Z","closes_at":"2027-12-18T16:00:00.000Z","minutes":null,"room_code":"","attempts":3,"variants":1,"hints":true,"late":[["2027-12-19T16:00:00.000Z",50]],"extra_credit":[2],"release":"auto","expected_students":null}','[[1,"Size and parameters of a convolutional layer",4,false],[2,"Pool 2",6,true]]','[]','title = "Quiz"
[[pool]]
templates = ["cnn.conv-layer"]
points = 4
[[pool]]
templates = ["rl.q-update", "rnn.lstm-step"]
points = 6
');
INSERT INTO "assessments" VALUES('9e514061b42e7e17509569b1','01eb6aa1c4132f972671de31','2027-12-17T17:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-18T16:00:00.000Z',NULL,'{"kind":"homework","bank":"quiz","title":"Quiz","instructions":"","timezone":"America/Edmonton","opens_at":"2027-12-17T16:00:00.000Z","closes_at":"2027-12-18T16:00:00.000Z","minutes":null,"room_code":"","attempts":3,"variants":1,"hints":true,"late":[],"extra_credit":[],"release":"auto","expected_students":null}','[[1,"Size and parameters of a convolutional layer",4,false],[2,"Pool 2",6,false]]','[]','title = "Quiz"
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
INSERT INTO "course_banks" VALUES('d66be7f0364b069d8eaa47ad','own','37ec91c964692f34','2027-12-17T17:00:00.000Z','title = "Quiz"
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
INSERT INTO "course_links" VALUES('15ae8e341f6a','d66be7f0364b069d8eaa47ad','autumn','801dd9efbf9530ff84a70723923a557c0b41a86f8abaa0e51e607a732f6f5069','2027-12-17T17:00:00.000Z',NULL);
CREATE TABLE courses (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL
    , timezone TEXT NOT NULL DEFAULT '', last_change BIGINT NOT NULL DEFAULT 0);
INSERT INTO "courses" VALUES('d66be7f0364b069d8eaa47ad','CMPUT 366','2027-12-17T17:00:00.000Z','America/Edmonton',15);
INSERT INTO "courses" VALUES('01eb6aa1c4132f972671de31','CMPUT 262','2027-12-17T17:00:00.000Z','America/Edmonton',2);
CREATE TABLE drills (
        variant_id TEXT PRIMARY KEY REFERENCES variants (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        bank TEXT NOT NULL,
        number BIGINT NOT NULL,
        outcome TEXT NOT NULL
    );
INSERT INTO "drills" VALUES('8dc79c0bf905e1893025ae54','01eb6aa1c4132f972671de31','fbbd62b7ae2d7ad81d87d2fc','rl.q-update','',1,'missed');
INSERT INTO "drills" VALUES('4c01ffbf34acf028a9a9713a','01eb6aa1c4132f972671de31','fbbd62b7ae2d7ad81d87d2fc','rl.q-update','',2,'right');
CREATE TABLE learner_identifiers (
        course_id TEXT NOT NULL REFERENCES courses (id),
        scheme TEXT NOT NULL,
        value TEXT NOT NULL,
        learner_id TEXT NOT NULL REFERENCES learners (id) DEFERRABLE INITIALLY DEFERRED, is_spare BIGINT NOT NULL DEFAULT 0,
        PRIMARY KEY (course_id, scheme, value)
    );
INSERT INTO "learner_identifiers" VALUES('d66be7f0364b069d8eaa47ad','api','zoë','39b2ef2396803e0d55b26426',0);
INSERT INTO "learner_identifiers" VALUES('d66be7f0364b069d8eaa47ad','api','bob','b5bdfab962d3d69f011fbd1a',0);
INSERT INTO "learner_identifiers" VALUES('d66be7f0364b069d8eaa47ad','api','cy','8661aabe778010feb582e3ba',0);
INSERT INTO "learner_identifiers" VALUES('d66be7f0364b069d8eaa47ad','api','eve','3a712c69791fb45a78921212',0);
INSERT INTO "learner_identifiers" VALUES('d66be7f0364b069d8eaa47ad','api','dee','a725f07cf0b02ab12aae4d2f',0);
INSERT INTO "learner_identifiers" VALUES('01eb6aa1c4132f972671de31','lti:2141cf43','5','fbbd62b7ae2d7ad81d87d2fc',0);
INSERT INTO "learner_identifiers" VALUES('01eb6aa1c4132f972671de31','signed-in','cd60b93eb7006b336e7431e3dd785b1c3cb3df6c03004b0b487f8c1a74b2d6fc','fbbd62b7ae2d7ad81d87d2fc',0);
INSERT INTO "learner_identifiers" VALUES('01eb6aa1c4132f972671de31','signed-in','df1e2c72ff6724201914bee59bc42c4234220bd5b46d708e5ff45a62a799f810','fbbd62b7ae2d7ad81d87d2fc',0);
INSERT INTO "learner_identifiers" VALUES('01eb6aa1c4132f972671de31','signed-in','3d49f6675822ce660d2df05d79c4c8171d5c328b872a1f5f3a1a8117a7058599','fbbd62b7ae2d7ad81d87d2fc',0);
CREATE TABLE learners (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        counted_since TEXT NOT NULL DEFAULT '',
        actions BIGINT NOT NULL DEFAULT 0
    , name TEXT NOT NULL DEFAULT '', given_name TEXT NOT NULL DEFAULT '', family_name TEXT NOT NULL DEFAULT '', section TEXT NOT NULL DEFAULT '', standing TEXT NOT NULL DEFAULT 'guest', extra_percent BIGINT NOT NULL DEFAULT 0);
INSERT INTO "learners" VALUES('39b2ef2396803e0d55b26426','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','',0,'Zoë','','','','active',0);
INSERT INTO "learners" VALUES('b5bdfab962d3d69f011fbd1a','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','',0,'Bob','','','','active',0);
INSERT INTO "learners" VALUES('8661aabe778010feb582e3ba','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','',0,'Cy','','','','active',0);
INSERT INTO "learners" VALUES('3a712c69791fb45a78921212','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','',0,'Eve','','','','active',0);
INSERT INTO "learners" VALUES('a725f07cf0b02ab12aae4d2f','d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','',0,'Dee','','','','active',50);
INSERT INTO "learners" VALUES('fbbd62b7ae2d7ad81d87d2fc','01eb6aa1c4132f972671de31','2027-12-17T17:00:00.000Z','2027-12-17T17:00:00.000Z',2,'User 5','','','','active',0);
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
INSERT INTO "lti_contexts" VALUES('0083b1b11bc3ba9200c45b4c','01eb6aa1c4132f972671de31','2141cf43','2','CMPUT 262','http://127.0.0.1:34341/2/members?type_id=1','http://127.0.0.1:34341/2/lineitems?type_id=1',NULL,'2027-12-17T17:00:00.000Z','2027-12-17T17:00:20.000Z');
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
INSERT INTO "lti_links" VALUES('e1142aea812ae27dc012011b','01eb6aa1c4132f972671de31','0083b1b11bc3ba9200c45b4c','1','Quiz','assessment~01eb6aa1c4132f972671de31~9e514061b42e7e17509569b1~4f9cb51096aef92fa3fd4d67','assessment','9e514061b42e7e17509569b1','[]','http://127.0.0.1:34341/2/lineitems/1/lineitem?type_id=1','2027-12-17T17:00:00.000Z');
CREATE TABLE lti_members (
        context_id TEXT NOT NULL REFERENCES lti_contexts (id) ON DELETE CASCADE,
        subject TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        role TEXT NOT NULL,
        staff_id TEXT REFERENCES staff (id) ON DELETE SET NULL,
        PRIMARY KEY (context_id, subject)
    );
INSERT INTO "lti_members" VALUES('0083b1b11bc3ba9200c45b4c','1','01eb6aa1c4132f972671de31','instructor','e36d6ec6d507');
INSERT INTO "lti_members" VALUES('0083b1b11bc3ba9200c45b4c','5','01eb6aa1c4132f972671de31','student',NULL);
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
INSERT INTO "lti_platforms" VALUES('2141cf43','Campus','http://127.0.0.1:34341','client-1','http://127.0.0.1:34341/auth','http://127.0.0.1:34341/token','http://127.0.0.1:34341/keys','http://127.0.0.1:34341/token','["http://127.0.0.1:34341"]','["1"]',1,0,'','');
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
INSERT INTO "lti_scores" VALUES('e1142aea812ae27dc012011b','5','01eb6aa1c4132f972671de31','2141cf43',4.0,10.0,'Completed','[]',2,0,'','2027-12-22T17:00:04.000Z');
CREATE TABLE lti_tickets (
        token_digest TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        expires_at TEXT NOT NULL,
        content TEXT NOT NULL
    );
INSERT INTO "lti_tickets" VALUES('8a39f14a0372d793ac43891321f95debb4ca5155904abf388af128e8e74f3ef9','choice','2027-12-18T01:00:00.000Z','[["0083b1b11bc3ba9200c45b4c", "01eb6aa1c4132f972671de31", "2141cf43", "2", "CMPUT 262", "http://127.0.0.1:34341/2/members?type_id=1", "http://127.0.0.1:34341/2/lineitems?type_id=1", null, null, "2027-12-17T17:00:00.000Z"], "1", "http://127.0.0.1:34341/return/2", true, true, {"https://purl.imsglobal.org/spec/lti-dl/claim/data": "opaque"}]');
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
INSERT INTO "marks" VALUES('6fa0368aef240537c697a352','3a712c69791fb45a78921212','d66be7f0364b069d8eaa47ad','excused',NULL,7.0,1,'2027-12-17T17:00:00.000Z');
INSERT INTO "marks" VALUES('88a2a8af2f354c528a27b735','a725f07cf0b02ab12aae4d2f','d66be7f0364b069d8eaa47ad','graded',4.0,4.0,15,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('9e514061b42e7e17509569b1','fbbd62b7ae2d7ad81d87d2fc','01eb6aa1c4132f972671de31','graded',4.0,10.0,2,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('6fa0368aef240537c697a352','39b2ef2396803e0d55b26426','d66be7f0364b069d8eaa47ad','graded',2.0,7.0,8,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('6fa0368aef240537c697a352','b5bdfab962d3d69f011fbd1a','d66be7f0364b069d8eaa47ad','graded',2.0,7.0,9,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('6fa0368aef240537c697a352','8661aabe778010feb582e3ba','d66be7f0364b069d8eaa47ad','graded',2.0,7.0,10,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('6fa0368aef240537c697a352','a725f07cf0b02ab12aae4d2f','d66be7f0364b069d8eaa47ad','absent',NULL,7.0,7,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('88a2a8af2f354c528a27b735','39b2ef2396803e0d55b26426','d66be7f0364b069d8eaa47ad','absent',NULL,4.0,11,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('88a2a8af2f354c528a27b735','b5bdfab962d3d69f011fbd1a','d66be7f0364b069d8eaa47ad','absent',NULL,4.0,12,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('88a2a8af2f354c528a27b735','8661aabe778010feb582e3ba','d66be7f0364b069d8eaa47ad','absent',NULL,4.0,13,'2027-12-22T17:00:04.000Z');
INSERT INTO "marks" VALUES('88a2a8af2f354c528a27b735','3a712c69791fb45a78921212','d66be7f0364b069d8eaa47ad','absent',NULL,4.0,14,'2027-12-22T17:00:04.000Z');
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
        expires_at TEXT
    );
INSERT INTO "personal_links" VALUES('b23bbb10b39893ac900b3faac7bdbdf5ed0dd9a7e4043f0fb9406149106642be','d66be7f0364b069d8eaa47ad','b5bdfab962d3d69f011fbd1a','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "personal_links" VALUES('edfa449af44b8d6148f09b5ef03cbd5848d5cb7efc79e545ee24315009733fc8','d66be7f0364b069d8eaa47ad','8661aabe778010feb582e3ba','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "personal_links" VALUES('b4f91b1f5bc3592dc94deb35ee9c23b5beda1116dda32e052d5cb91cf5eb1af1','d66be7f0364b069d8eaa47ad','a725f07cf0b02ab12aae4d2f','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "personal_links" VALUES('e40c8c3d1de04e9b010b2ba63d5f54ad691fbf52f534edee7ce0b98aeabc0426','d66be7f0364b069d8eaa47ad','3a712c69791fb45a78921212','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "personal_links" VALUES('8fc619674d5ef950a7637d31042c74798720dbc475d8dba2aae9d5159120a06d','d66be7f0364b069d8eaa47ad','39b2ef2396803e0d55b26426','2027-12-17T17:00:00.000Z',NULL);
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
INSERT INTO "publications" VALUES('d66be7f0364b069d8eaa47ad','bank','own');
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
INSERT INTO "queries" VALUES('e09b3366b280df8edd5f586f','d66be7f0364b069d8eaa47ad','2e3f9868ef7864d8596c9680','area','query','Is this not half?','2027-12-22T17:00:04.000Z','',NULL,'');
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
INSERT INTO "questions" VALUES('2e3f9868ef7864d8596c9680','d66be7f0364b069d8eaa47ad','a2661b85fddc2841ac6bb548',1,1,'shapes.area',0.0,0.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"area":"327"}','{"area":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer. Go through it again.","mistake":null},"twice":{"status":"blank","score":0.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('5d8c0228c26b53c1d3335655','d66be7f0364b069d8eaa47ad','a2661b85fddc2841ac6bb548',2,1,'own.pool-2-question-1',1.0,2.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"answer":"b36f06"}','{"answer":{"status":"correct","score":1.0,"feedback":"This was withdrawn, so everyone has full marks for it.","mistake":null}}');
INSERT INTO "questions" VALUES('e28738711c827b9c2e02900b','d66be7f0364b069d8eaa47ad','a2661b85fddc2841ac6bb548',3,1,'own.pool-3-question-1',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('1a868206cf72e1eee634838a','d66be7f0364b069d8eaa47ad','ad65db5d8b84083792cafa86',1,1,'shapes.area',0.0,0.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"area":"360"}','{"area":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer. Go through it again.","mistake":null},"twice":{"status":"blank","score":0.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('b8c871b8518515fc4006bf7f','d66be7f0364b069d8eaa47ad','ad65db5d8b84083792cafa86',2,1,'own.pool-2-question-1',1.0,2.0,NULL,0,NULL,NULL,'{}','{"answer":{"status":"correct","score":1.0,"feedback":"This was withdrawn, so everyone has full marks for it.","mistake":null}}');
INSERT INTO "questions" VALUES('c11a5149bcdf527309937281','d66be7f0364b069d8eaa47ad','ad65db5d8b84083792cafa86',3,1,'own.pool-3-question-1',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('cc6b60db9f1dcac8e600f03d','d66be7f0364b069d8eaa47ad','36c3f06f298acb41b7ea30c5',1,1,'shapes.area',0.0,0.0,NULL,1,NULL,'2027-12-17T17:00:00.000Z','{"area":"3 +"}','{"area":{"status":"unreadable","score":0.0,"feedback":"“+” at character 3 needs something after it.","mistake":null},"twice":{"status":"blank","score":0.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('bbcce15a787a5bde4eceae2d','d66be7f0364b069d8eaa47ad','36c3f06f298acb41b7ea30c5',2,1,'own.pool-2-question-1',1.0,2.0,NULL,0,NULL,NULL,'{}','{"answer":{"status":"correct","score":1.0,"feedback":"This was withdrawn, so everyone has full marks for it.","mistake":null}}');
INSERT INTO "questions" VALUES('0db6e50b0dd0e0a5703c0def','d66be7f0364b069d8eaa47ad','36c3f06f298acb41b7ea30c5',3,1,'own.pool-3-question-1',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('a140c9388f6189aed2fa2688','d66be7f0364b069d8eaa47ad','3ddbd75c80d8b5a736b87069',1,1,'cnn.conv-layer',1.0,4.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"output_size":"19","parameters":"3232"}','{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('1e34ebf72fc663c1a9fc6e88','d66be7f0364b069d8eaa47ad','3ddbd75c80d8b5a736b87069',2,1,'rl.q-update',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
INSERT INTO "questions" VALUES('5a52d9c75afb73165db6f6e3','01eb6aa1c4132f972671de31','0cc7276b12f3977cd7fc40de',1,1,'cnn.conv-layer',1.0,4.0,NULL,0,NULL,'2027-12-17T17:00:00.000Z','{"output_size":"17","parameters":"168"}','{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}');
INSERT INTO "questions" VALUES('2ed06ee7fa3fc7e4ea8f1b8d','01eb6aa1c4132f972671de31','0cc7276b12f3977cd7fc40de',2,1,'rl.q-update',0.0,0.0,NULL,0,NULL,NULL,'{}','{}');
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
INSERT INTO "regraded_marks" VALUES('a1739521641e736b04ee1b47','36c3f06f298acb41b7ea30c5',2,'d66be7f0364b069d8eaa47ad',0.0,2.0,2.0);
INSERT INTO "regraded_marks" VALUES('a1739521641e736b04ee1b47','a2661b85fddc2841ac6bb548',2,'d66be7f0364b069d8eaa47ad',0.0,2.0,2.0);
INSERT INTO "regraded_marks" VALUES('a1739521641e736b04ee1b47','ad65db5d8b84083792cafa86',2,'d66be7f0364b069d8eaa47ad',0.0,2.0,2.0);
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
INSERT INTO "regrades" VALUES('c0579b1d7085df85de00c6c1','d66be7f0364b069d8eaa47ad','6fa0368aef240537c697a352',1,'2027-12-22T17:00:04.000Z','61769f05b840','Instructor','“A triangle”: keys recomputed','Why.',0,0,0,'{"kind":"recompute","template":"shapes.area"}',NULL);
INSERT INTO "regrades" VALUES('a1739521641e736b04ee1b47','d66be7f0364b069d8eaa47ad','6fa0368aef240537c697a352',2,'2027-12-22T17:00:04.000Z','61769f05b840','Instructor','“Capital”: void, with full marks for everyone','Why.',3,0,0,'{"kind":"void","template":"own.pool-2-question-1","correction":"91e0e1dfc81ced4a"}',NULL);
CREATE TABLE replaced_variants (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        content TEXT NOT NULL,
        PRIMARY KEY (variant_id, regrade_id)
    );
INSERT INTO "replaced_variants" VALUES('cc6b60db9f1dcac8e600f03d','c0579b1d7085df85de00c6c1','d66be7f0364b069d8eaa47ad','{"template":"shapes.area","title":"A triangle","seed":"14826443108855637988","parameters":{"base":538},"text":"A triangle has base 538 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"3228","abs":"0.1"},"answer":"3228","mistakes":[{"name":"added","answer":"544","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"6456","abs":"0.1"},"answer":"6456","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 538."],"solution":"The area is 3228."}');
INSERT INTO "replaced_variants" VALUES('2e3f9868ef7864d8596c9680','c0579b1d7085df85de00c6c1','d66be7f0364b069d8eaa47ad','{"template":"shapes.area","title":"A triangle","seed":"2254524316777102347","parameters":{"base":327},"text":"A triangle has base 327 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"1962","abs":"0.1"},"answer":"1962","mistakes":[{"name":"added","answer":"333","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"3924","abs":"0.1"},"answer":"3924","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 327."],"solution":"The area is 1962."}');
INSERT INTO "replaced_variants" VALUES('1a868206cf72e1eee634838a','c0579b1d7085df85de00c6c1','d66be7f0364b069d8eaa47ad','{"template":"shapes.area","title":"A triangle","seed":"10209177052744335503","parameters":{"base":180},"text":"A triangle has base 180 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"1080","abs":"0.1"},"answer":"1080","mistakes":[{"name":"added","answer":"186","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"2160","abs":"0.1"},"answer":"2160","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 180."],"solution":"The area is 1080."}');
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
INSERT INTO "replies" VALUES('5995a7eaac9b','a','d66be7f0364b069d8eaa47ad','b4e153ce7efcab6ec3c6f5ebedb35d5832998b10ca978178377125f9ee7910f6','2027-12-17T17:00:00.000Z',201,'{"id":"f304008893db","created_at":"2027-12-17T17:00:00.000Z","text":"Question 2: read *twice*.","html":"<p>Question 2: read <em>twice</em>.</p>"}');
CREATE TABLE saves (
        variant_id TEXT NOT NULL REFERENCES variants (id) ON DELETE CASCADE,
        number BIGINT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        answers TEXT NOT NULL,
        PRIMARY KEY (variant_id, number)
    );
INSERT INTO "saves" VALUES('2e3f9868ef7864d8596c9680',1,'d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','{"area":"327"}');
INSERT INTO "saves" VALUES('1a868206cf72e1eee634838a',1,'d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','{"area":"360"}');
INSERT INTO "saves" VALUES('5d8c0228c26b53c1d3335655',1,'d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','{"answer":"b36f06"}');
INSERT INTO "saves" VALUES('cc6b60db9f1dcac8e600f03d',1,'d66be7f0364b069d8eaa47ad','2027-12-17T17:00:00.000Z','{"area":"3 +"}');
CREATE TABLE seen (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        fingerprint TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        PRIMARY KEY (learner_id, fingerprint)
    );
INSERT INTO "seen" VALUES('fbbd62b7ae2d7ad81d87d2fc','d3222ee41821748440104bcbdf92d38b','01eb6aa1c4132f972671de31');
INSERT INTO "seen" VALUES('fbbd62b7ae2d7ad81d87d2fc','ff90cd4f4226a7b46f077d37d1e73424','01eb6aa1c4132f972671de31');
CREATE TABLE server_secrets (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    );
INSERT INTO "server_secrets" VALUES('database','10e9c2c320e58647fcaa01ce3f3c78bccb3a21f8898a356890029e637becb0a5');
INSERT INTO "server_secrets" VALUES('site','5e020644950d62aaf59d1f2efd91c9d471ed7c690275975bdf7306ce955ec2ad');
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
INSERT INTO "sittings" VALUES('a2661b85fddc2841ac6bb548','d66be7f0364b069d8eaa47ad','6fa0368aef240537c697a352','exam','bd55e7312c4cb17f','39b2ef2396803e0d55b26426','2027-12-17T17:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,'2027-12-22T17:00:04.000Z',NULL,2.0);
INSERT INTO "sittings" VALUES('ad65db5d8b84083792cafa86','d66be7f0364b069d8eaa47ad','6fa0368aef240537c697a352','exam','bd55e7312c4cb17f','b5bdfab962d3d69f011fbd1a','2027-12-17T17:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,2.0);
INSERT INTO "sittings" VALUES('36c3f06f298acb41b7ea30c5','d66be7f0364b069d8eaa47ad','6fa0368aef240537c697a352','exam','bd55e7312c4cb17f','8661aabe778010feb582e3ba','2027-12-17T17:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T19:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,2.0);
INSERT INTO "sittings" VALUES('3ddbd75c80d8b5a736b87069','d66be7f0364b069d8eaa47ad','88a2a8af2f354c528a27b735','homework','d69a8e9feb61c2d3','a725f07cf0b02ab12aae4d2f','2027-12-17T17:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-19T16:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,4.0);
INSERT INTO "sittings" VALUES('0cc7276b12f3977cd7fc40de','01eb6aa1c4132f972671de31','9e514061b42e7e17509569b1','homework','d69a8e9feb61c2d3','fbbd62b7ae2d7ad81d87d2fc','2027-12-17T17:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-18T16:00:00.000Z','2027-12-17T17:00:00.000Z',NULL,NULL,NULL,4.0);
CREATE TABLE staff (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    );
INSERT INTO "staff" VALUES('61769f05b840','d66be7f0364b069d8eaa47ad','Instructor','instructor','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "staff" VALUES('49ae18fda916','d66be7f0364b069d8eaa47ad','Assistant','assistant','2027-12-17T17:00:00.000Z',NULL);
INSERT INTO "staff" VALUES('e36d6ec6d507','01eb6aa1c4132f972671de31','User 1','instructor','2027-12-17T17:00:00.000Z',NULL);
CREATE TABLE staff_tokens (
        token_digest TEXT NOT NULL,
        staff_id TEXT NOT NULL REFERENCES staff (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        kind TEXT NOT NULL,
        expires_at TEXT NOT NULL,
        made_by TEXT NOT NULL,
        PRIMARY KEY (token_digest, staff_id)
    );
INSERT INTO "staff_tokens" VALUES('68294cb6db7808643cd61676653524a13964b2cb8eb137c8b2c119f8afea6e4f','61769f05b840','d66be7f0364b069d8eaa47ad','session','2028-02-15T17:00:00.000Z','');
INSERT INTO "staff_tokens" VALUES('930fc3d8251582021a5782a4725f03f0da7dfbd82fd5f5c1064fdc9e66ff8a27','e36d6ec6d507','01eb6aa1c4132f972671de31','session','2028-02-15T17:00:00.000Z','');
INSERT INTO "staff_tokens" VALUES('9b69b2d3b23d6208e5627d218e0412e1f27859cdabcabac1bfcc8122d475bfef','e36d6ec6d507','01eb6aa1c4132f972671de31','session','2028-02-15T17:00:00.000Z','');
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
INSERT INTO "standings" VALUES('fbbd62b7ae2d7ad81d87d2fc','rl.q-update','01eb6aa1c4132f972671de31','01','2027-12-17T17:00:01.000Z','2027-12-18T17:00:01.000Z','{"card_id": 0, "state": 2, "step": null, "stability": 0.24668918777567272, "difficulty": 6.402115069296838, "due": "2027-12-18T17:00:01+00:00", "last_review": "2027-12-17T17:00:01+00:00"}');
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
INSERT INTO "submissions" VALUES('a140c9388f6189aed2fa2688',1,'d66be7f0364b069d8eaa47ad','{"output_size":"-1"}','ffb41dafcbfc8da830ab92bb788a75613513f7d0b43430313e937cf33abe4d3f',0.0,'{"output_size":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer. Go through it again.","mistake":null},"parameters":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('a140c9388f6189aed2fa2688',2,'d66be7f0364b069d8eaa47ad','{"output_size":"19","parameters":"3232"}','aec72434a53dd258a272c0acaac5ff300bb74fb8c47e046fcc41774edad6fa15',1.0,'{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('5a52d9c75afb73165db6f6e3',1,'01eb6aa1c4132f972671de31','{"output_size":"17","parameters":"168"}','a968d191261215cd62efceb851e2fcad79787a88288fb122dfb266c67d4900da',1.0,'{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('8dc79c0bf905e1893025ae54',1,'01eb6aa1c4132f972671de31','{"target":"-77"}','4177397df2a5c724571287c2992be55ef7ce89d3e8c68059e3f7eaeb8c85d870',0.0,'{"target":{"status":"incorrect","score":0.0,"feedback":"This does not match the answer. Go through it again.","mistake":null},"q_new":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2027-12-17T17:00:00.000Z');
INSERT INTO "submissions" VALUES('4c01ffbf34acf028a9a9713a',1,'01eb6aa1c4132f972671de31','{"target":"-3","q_new":"-0.48"}','dad0b83dec9b6eb43634cc64747f4cbedc693055733e5a770a804645c9881676',1.0,'{"target":{"status":"correct","score":1.0,"feedback":"","mistake":null},"q_new":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2027-12-17T17:00:01.000Z');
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
INSERT INTO "variants" VALUES('2e3f9868ef7864d8596c9680','d66be7f0364b069d8eaa47ad','shapes.area',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"shapes.area","title":"A triangle","seed":"2254524316777102347","parameters":{"base":327},"text":"A triangle has base 327 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"981","abs":"0.1"},"answer":"981","mistakes":[{"name":"added","answer":"333","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"1962","abs":"0.1"},"answer":"1962","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 327."],"solution":"The area is 981."}',NULL);
INSERT INTO "variants" VALUES('5d8c0228c26b53c1d3335655','d66be7f0364b069d8eaa47ad','own.pool-2-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-2-question-1","title":"Capital","seed":"0","parameters":{},"text":"What is the capital of Australia?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"choice","value":"6d5809","labels":["6d5809","b36f06","c1b971"]},"answer":"6d5809","mistakes":[],"options":[{"label":"b36f06","text":"Canberra"},{"label":"c1b971","text":"Perth"},{"label":"6d5809","text":"Sydney"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('e28738711c827b9c2e02900b','d66be7f0364b069d8eaa47ad','own.pool-3-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-3-question-1","title":"Primes","seed":"0","parameters":{},"text":"Which are prime?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"multi-select","value":["4e0740","d4735e"],"labels":["4b2277","4e0740","6b86b2","d4735e"]},"answer":"4e0740, d4735e","mistakes":[],"options":[{"label":"d4735e","text":"2"},{"label":"4b2277","text":"4"},{"label":"6b86b2","text":"1"},{"label":"4e0740","text":"3"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('1a868206cf72e1eee634838a','d66be7f0364b069d8eaa47ad','shapes.area',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"shapes.area","title":"A triangle","seed":"10209177052744335503","parameters":{"base":180},"text":"A triangle has base 180 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"540","abs":"0.1"},"answer":"540","mistakes":[{"name":"added","answer":"186","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"1080","abs":"0.1"},"answer":"1080","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 180."],"solution":"The area is 540."}',NULL);
INSERT INTO "variants" VALUES('b8c871b8518515fc4006bf7f','d66be7f0364b069d8eaa47ad','own.pool-2-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-2-question-1","title":"Capital","seed":"0","parameters":{},"text":"What is the capital of Australia?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"choice","value":"6d5809","labels":["6d5809","b36f06","c1b971"]},"answer":"6d5809","mistakes":[],"options":[{"label":"c1b971","text":"Perth"},{"label":"b36f06","text":"Canberra"},{"label":"6d5809","text":"Sydney"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('c11a5149bcdf527309937281','d66be7f0364b069d8eaa47ad','own.pool-3-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-3-question-1","title":"Primes","seed":"0","parameters":{},"text":"Which are prime?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"multi-select","value":["4e0740","d4735e"],"labels":["4b2277","4e0740","6b86b2","d4735e"]},"answer":"4e0740, d4735e","mistakes":[],"options":[{"label":"4e0740","text":"3"},{"label":"6b86b2","text":"1"},{"label":"4b2277","text":"4"},{"label":"d4735e","text":"2"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('cc6b60db9f1dcac8e600f03d','d66be7f0364b069d8eaa47ad','shapes.area',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"shapes.area","title":"A triangle","seed":"14826443108855637988","parameters":{"base":538},"text":"A triangle has base 538 and height 6.","figures":[],"attachments":[],"parts":[{"name":"area","prompt":"Its area?","key":{"kind":"number","value":"1614","abs":"0.1"},"answer":"1614","mistakes":[{"name":"added","answer":"544","feedback":"Multiply them."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"twice","prompt":"Twice that?","key":{"kind":"number","value":"3228","abs":"0.1"},"answer":"3228","mistakes":[],"options":[],"weight":1,"follows":["2*@area"],"possible":null}],"hints":["Which formula?","Base and height.","The base is 538."],"solution":"The area is 1614."}',NULL);
INSERT INTO "variants" VALUES('bbcce15a787a5bde4eceae2d','d66be7f0364b069d8eaa47ad','own.pool-2-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-2-question-1","title":"Capital","seed":"0","parameters":{},"text":"What is the capital of Australia?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"choice","value":"6d5809","labels":["6d5809","b36f06","c1b971"]},"answer":"6d5809","mistakes":[],"options":[{"label":"6d5809","text":"Sydney"},{"label":"c1b971","text":"Perth"},{"label":"b36f06","text":"Canberra"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('0db6e50b0dd0e0a5703c0def','d66be7f0364b069d8eaa47ad','own.pool-3-question-1',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"own.pool-3-question-1","title":"Primes","seed":"0","parameters":{},"text":"Which are prime?","figures":[],"attachments":[],"parts":[{"name":"answer","prompt":"Your answer:","key":{"kind":"multi-select","value":["4e0740","d4735e"],"labels":["4b2277","4e0740","6b86b2","d4735e"]},"answer":"4e0740, d4735e","mistakes":[],"options":[{"label":"4b2277","text":"4"},{"label":"4e0740","text":"3"},{"label":"d4735e","text":"2"},{"label":"6b86b2","text":"1"}],"weight":1,"follows":[],"possible":null}],"hints":[],"solution":""}',NULL);
INSERT INTO "variants" VALUES('a140c9388f6189aed2fa2688','d66be7f0364b069d8eaa47ad','cnn.conv-layer',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","seed":"10745721640963794652","parameters":{"size":56,"kernel":5,"padding":2,"stride":3,"channels":4,"filters":32},"text":"A convolutional layer takes an input of size $56 \\times 56 \\times 4$\n(height, width, channels) and applies 32 filters of size $5 \\times 5$,\nwith stride 3 and zero padding of 2 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","key":{"kind":"integer","value":"19","evaluated":true},"answer":"19","mistakes":[{"name":"padded-once","answer":"18","feedback":"The padding goes on both sides, so it adds to the width twice. Or it may be this: You may have counted the filter''s moves. It also has the position that it starts in."},{"name":"rounded-up","answer":"20","feedback":"A last position that hangs over the edge does not count, so round down."},{"name":"stride-ignored","answer":"56","feedback":"That is the width at stride 1. This filter skips positions."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","key":{"kind":"integer","value":"3232"},"answer":"3232","mistakes":[{"name":"no-bias","answer":"3200","feedback":"Each filter also has a bias."},{"name":"bias-twice","answer":"3264","feedback":"Each filter has one bias, and only one."},{"name":"channels-forgotten","answer":"832","feedback":"A filter has a weight for each of its positions in every input channel."}],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["In how many positions does one filter fit along a padded row? And does a\nfilter need new weights when it moves?","The width is $\\lfloor (H - K + 2P)/S \\rfloor + 1$. For the parameters,\ncount one filter''s weights and bias, then multiply.","Here $H - K + 2P = 56 - 5 + 2 \\times 2 = 55$, and one\nfilter has $4 \\times 5 \\times 5 = 100$ weights."],"solution":"With input width $H$, filter width $K$, padding $P$ and stride $S$, the output\nwidth is\n\n$$\\left\\lfloor \\frac{H - K + 2P}{S} \\right\\rfloor + 1\n= \\left\\lfloor \\frac{56 - 5 + 2 \\times 2}{3} \\right\\rfloor + 1\n= 19.$$\n\nThe output has one channel for each filter, so it is\n$19 \\times 19 \\times 32$.\n\nOne filter has $4 \\times 5 \\times 5 = 100$ weights and one\nbias, so the layer has $32 \\times (100 + 1) = 3232$ parameters. A\nfilter uses the same weights wherever it is, so the input''s height and width do not\ncome into this."}',NULL);
INSERT INTO "variants" VALUES('1e34ebf72fc663c1a9fc6e88','d66be7f0364b069d8eaa47ad','rl.q-update',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"rl.q-update","title":"One Q-learning update","seed":"7932690868373629467","parameters":{"q":-1,"reward":"2.5","alpha":"0.1","gamma":"0.9","next_values":["2.2","1.4","3.4"]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.1$ and\ndiscount $\\gamma = 0.9$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = -1$, and receives the reward $r = 2.5$. The actions of the next state $s''$ have the values $(2.2, 1.4, 3.4)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"5.56","abs":"0.001","rel":"0.002"},"answer":"5.56","mistakes":[{"name":"no-discount","answer":"5.9","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"4.6","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"reward-discounted","answer":"5.31","feedback":"The reward arrives on this step, so it is not discounted."},{"name":"error-for-target","answer":"6.56","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"-0.344","abs":"0.001","rel":"0.002"},"answer":"-0.344","mistakes":[{"name":"old-value-not-subtracted","answer":"-0.444","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"0.656","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"4.904","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["-1 + 0.1*(@target - (-1))"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 3.4$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 3.4$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = 2.5 + 0.9 \\times 3.4 = 5.56.$$\n\nThe TD error is $5.56 - (-1) = 6.56$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow -1 + 0.1 \\times 6.56 = -0.344.$$"}',NULL);
INSERT INTO "variants" VALUES('5a52d9c75afb73165db6f6e3','01eb6aa1c4132f972671de31','cnn.conv-layer',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","seed":"10041006716099760967","parameters":{"size":36,"kernel":3,"padding":0,"stride":2,"channels":3,"filters":6},"text":"A convolutional layer takes an input of size $36 \\times 36 \\times 3$\n(height, width, channels) and applies 6 filters of size $3 \\times 3$,\nwith stride 2 and zero padding of 0 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","key":{"kind":"integer","value":"17","evaluated":true},"answer":"17","mistakes":[{"name":"no-first-position","answer":"16","feedback":"You may have counted the filter''s moves. It also has the position that it starts in."},{"name":"rounded-up","answer":"18","feedback":"A last position that hangs over the edge does not count, so round down."},{"name":"stride-ignored","answer":"34","feedback":"That is the width at stride 1. This filter skips positions."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","key":{"kind":"integer","value":"168"},"answer":"168","mistakes":[{"name":"no-bias","answer":"162","feedback":"Each filter also has a bias."},{"name":"bias-twice","answer":"174","feedback":"Each filter has one bias, and only one."},{"name":"channels-forgotten","answer":"60","feedback":"A filter has a weight for each of its positions in every input channel."}],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["In how many positions does one filter fit along a padded row? And does a\nfilter need new weights when it moves?","The width is $\\lfloor (H - K + 2P)/S \\rfloor + 1$. For the parameters,\ncount one filter''s weights and bias, then multiply.","Here $H - K + 2P = 36 - 3 + 2 \\times 0 = 33$, and one\nfilter has $3 \\times 3 \\times 3 = 27$ weights."],"solution":"With input width $H$, filter width $K$, padding $P$ and stride $S$, the output\nwidth is\n\n$$\\left\\lfloor \\frac{H - K + 2P}{S} \\right\\rfloor + 1\n= \\left\\lfloor \\frac{36 - 3 + 2 \\times 0}{2} \\right\\rfloor + 1\n= 17.$$\n\nThe output has one channel for each filter, so it is\n$17 \\times 17 \\times 6$.\n\nOne filter has $3 \\times 3 \\times 3 = 27$ weights and one\nbias, so the layer has $6 \\times (27 + 1) = 168$ parameters. A\nfilter uses the same weights wherever it is, so the input''s height and width do not\ncome into this."}',NULL);
INSERT INTO "variants" VALUES('2ed06ee7fa3fc7e4ea8f1b8d','01eb6aa1c4132f972671de31','rl.q-update',3,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"rl.q-update","title":"One Q-learning update","seed":"16485813578324579039","parameters":{"q":"2.5","reward":"2.5","alpha":"0.4","gamma":"0.75","next_values":["-0.4","2.4","4.8"]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.4$ and\ndiscount $\\gamma = 0.75$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = 2.5$, and receives the reward $r = 2.5$. The actions of the next state $s''$ have the values $(-0.4, 2.4, 4.8)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"6.1","abs":"0.001","rel":"0.002"},"answer":"6.1","mistakes":[{"name":"no-discount","answer":"7.3","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"4.2","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"reward-discounted","answer":"5.475","feedback":"The reward arrives on this step, so it is not discounted."},{"name":"error-for-target","answer":"3.6","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"3.94","abs":"0.001","rel":"0.002"},"answer":"3.94","mistakes":[{"name":"old-value-not-subtracted","answer":"4.94","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"1.44","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"4.66","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["2.5 + 0.4*(@target - 2.5)"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 4.8$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 4.8$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = 2.5 + 0.75 \\times 4.8 = 6.1.$$\n\nThe TD error is $6.1 - 2.5 = 3.6$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow 2.5 + 0.4 \\times 3.6 = 3.94.$$"}',NULL);
INSERT INTO "variants" VALUES('8dc79c0bf905e1893025ae54','01eb6aa1c4132f972671de31','rl.q-update',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:00.000Z',NULL,'{"template":"rl.q-update","title":"One Q-learning update","seed":"12034838989053196815","parameters":{"q":2,"reward":0,"alpha":"0.3","gamma":"0.95","next_values":["0.4","1.5"]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.3$ and\ndiscount $\\gamma = 0.95$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = 2$, and receives the reward $r = 0$. The actions of the next state $s''$ have the values $(0.4, 1.5)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"1.425","abs":"0.001","rel":"0.002"},"answer":"1.425","mistakes":[{"name":"no-discount","answer":"1.5","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"0.9025","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"error-for-target","answer":"-0.575","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"1.8275","abs":"0.001","rel":"0.002"},"answer":"1.8275","mistakes":[{"name":"old-value-not-subtracted","answer":"2.4275","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"-0.1725","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"1.5975","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["2 + 0.3*(@target - 2)"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 1.5$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 1.5$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = 0 + 0.95 \\times 1.5 = 1.425.$$\n\nThe TD error is $1.425 - 2 = -0.575$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow 2 + 0.3 \\times (-0.575) = 1.8275.$$"}','fbbd62b7ae2d7ad81d87d2fc');
INSERT INTO "variants" VALUES('4c01ffbf34acf028a9a9713a','01eb6aa1c4132f972671de31','rl.q-update',NULL,'[1,2,3,4]',0,'2027-12-17T17:00:01.000Z','2027-12-17T17:00:01.000Z','{"template":"rl.q-update","title":"One Q-learning update","seed":"9907808684936944690","parameters":{"q":"1.2","reward":-3,"alpha":"0.4","gamma":"0.9","next_values":[]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.4$ and\ndiscount $\\gamma = 0.9$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = 1.2$, and receives the reward $r = -3$. The next state $s''$ is terminal.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"-3","abs":"0.001","rel":"0.002"},"answer":"-3","mistakes":[{"name":"reward-discounted","answer":"-2.7","feedback":"The reward arrives on this step, so it is not discounted."},{"name":"bootstrapped-terminal","answer":"-1.92","feedback":"Nothing follows a terminal state, so there is no value to add to the reward."},{"name":"error-for-target","answer":"-4.2","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"-0.48","abs":"0.001","rel":"0.002"},"answer":"-0.48","mistakes":[{"name":"old-value-not-subtracted","answer":"0","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"-1.68","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"-1.32","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["1.2 + 0.4*(@target - 1.2)"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","$s''$ is terminal, so no reward follows it and its value counts as 0."],"solution":"$s''$ is terminal, so no reward follows it and its value counts as 0. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = -3 + 0.9 \\times 0 = -3.$$\n\nThe TD error is $-3 - 1.2 = -4.2$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow 1.2 + 0.4 \\times (-4.2) = -0.48.$$"}','fbbd62b7ae2d7ad81d87d2fc');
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
