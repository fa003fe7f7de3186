BEGIN TRANSACTION;
CREATE TABLE api_keys (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    );
INSERT INTO "api_keys" VALUES('50b1b907578d','ecc50211dd7952e7d111067d','Moodle','lms','8018467e34f017c2c541ce5194d00e7fbec2aad057fc2c9a175a6b22f23190af','2030-01-07T09:00:00.000Z',NULL);
CREATE TABLE course_links (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        name TEXT NOT NULL,
        token_digest TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL,
        revoked_at TEXT
    );
INSERT INTO "course_links" VALUES('5cec5f498a64','ecc50211dd7952e7d111067d','autumn','178bcaccefe92472efbc469e9da705031fc4cd15a59b7924b052b654fb835c79','2030-01-07T09:00:00.000Z',NULL);
CREATE TABLE courses (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        created_at TEXT NOT NULL
    );
INSERT INTO "courses" VALUES('de7b2482b0813fa9e2c803be','default','2030-01-07T09:00:00.000Z');
INSERT INTO "courses" VALUES('ecc50211dd7952e7d111067d','CMPUT 366','2030-01-07T09:00:00.000Z');
CREATE TABLE drills (
        variant_id TEXT PRIMARY KEY REFERENCES variants (id) ON DELETE CASCADE,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        bank TEXT NOT NULL,
        number BIGINT NOT NULL,
        outcome TEXT NOT NULL
    );
INSERT INTO "drills" VALUES('403e016e25a4624a4fb1ffdb','ecc50211dd7952e7d111067d','206ffa61cadad516d0001aeb','cnn.conv-layer','',1,'right');
INSERT INTO "drills" VALUES('58f250fbc410f2803d12ad31','ecc50211dd7952e7d111067d','206ffa61cadad516d0001aeb','rl.q-update','',1,'missed');
CREATE TABLE learner_identifiers (
        course_id TEXT NOT NULL REFERENCES courses (id),
        scheme TEXT NOT NULL,
        value TEXT NOT NULL,
        learner_id TEXT NOT NULL REFERENCES learners (id) DEFERRABLE INITIALLY DEFERRED,
        PRIMARY KEY (course_id, scheme, value)
    );
INSERT INTO "learner_identifiers" VALUES('ecc50211dd7952e7d111067d','api','Zoë 007','2dba8d951c1108c915f99095');
INSERT INTO "learner_identifiers" VALUES('ecc50211dd7952e7d111067d','browser','5ad019c15ad8239c4954e5fcd58a53e5a1850a2d5a45a9ddefa4040095255744','206ffa61cadad516d0001aeb');
CREATE TABLE learners (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        created_at TEXT NOT NULL,
        counted_since TEXT NOT NULL DEFAULT '',
        actions BIGINT NOT NULL DEFAULT 0
    );
INSERT INTO "learners" VALUES('2dba8d951c1108c915f99095','ecc50211dd7952e7d111067d','2030-01-07T09:00:00.000Z','',0);
INSERT INTO "learners" VALUES('206ffa61cadad516d0001aeb','ecc50211dd7952e7d111067d','2030-01-07T09:00:00.000Z','2030-01-07T09:00:00.000Z',4);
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
INSERT INTO "lesson_entries" VALUES('206ffa61cadad516d0001aeb','oja','prediction','','ecc50211dd7952e7d111067d',1,'2030-01-07T09:00:00.000Z','{"label":"long","text":"The long axis of the original cloud"}');
CREATE TABLE lesson_runs (
        id TEXT PRIMARY KEY,
        created_at TEXT NOT NULL,
        bytes BIGINT NOT NULL DEFAULT 0,
        job TEXT NOT NULL,
        findings TEXT,
        content TEXT
    );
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
INSERT INTO "mistakes" VALUES('206ffa61cadad516d0001aeb','rl.q-update','no-discount','ecc50211dd7952e7d111067d','The next state''s value is a step away, so it is discounted.',1,'2030-01-07T09:00:00.000Z');
CREATE TABLE private_links (
        learner_id TEXT PRIMARY KEY REFERENCES learners (id),
        course_id TEXT NOT NULL REFERENCES courses (id),
        course_link_id TEXT REFERENCES course_links (id),
        token_digest TEXT NOT NULL UNIQUE
    );
INSERT INTO "private_links" VALUES('206ffa61cadad516d0001aeb','ecc50211dd7952e7d111067d','5cec5f498a64','a6752d46281677e17a538b5faa375ae6b83d77574e5d85ffc503ea3477db0d00');
CREATE TABLE quizgen_migrations (number BIGINT PRIMARY KEY);
INSERT INTO "quizgen_migrations" VALUES(1);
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
INSERT INTO "replies" VALUES('50b1b907578d','cnn.conv-layer','ecc50211dd7952e7d111067d','973acbb02b9401ff17761134c2378409446ab2bf9f62a8590eaf1a435920e47d','2030-01-07T09:00:00.000Z',201,'{"id":"abf4f02226e56ccafd5ba515","learner":"Zoë 007","max_attempts":3,"closed":false,"created_at":"2030-01-07T09:00:00.000Z","template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","text":"A convolutional layer takes an input of size $48 \\times 48 \\times 16$\n(height, width, channels) and applies 8 filters of size $7 \\times 7$,\nwith stride 3 and zero padding of 2 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","weight":1,"kind":"integer","instructions":"A whole number. Work it out: arithmetic left undone is not accepted.","evaluated":true,"forbid":[],"tolerance":{},"html":"Each output channel is a square. How many units wide is it?"},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","weight":1,"kind":"integer","instructions":"A whole number.","evaluated":false,"forbid":[],"tolerance":{},"html":"How many trainable parameters does the layer have?"}],"html":"<p>A convolutional layer takes an input of size <math xmlns=\"http://www.w3.org/1998/Math/MathML\"><mn>48</mn><mo lspace=\"0.2222em\" rspace=\"0.2222em\">×</mo><mn>48</mn><mo lspace=\"0.2222em\" rspace=\"0.2222em\">×</mo><mn>16</mn></math>\n(height, width, channels) and applies 8 filters of size <span class=\"qg-unbroken\"><math xmlns=\"http://www.w3.org/1998/Math/MathML\"><mn>7</mn><mo lspace=\"0.2222em\" rspace=\"0.2222em\">×</mo><mn>7</mn></math>,</span>\nwith stride 3 and zero padding of 2 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.</p>"}');
CREATE TABLE seen (
        learner_id TEXT NOT NULL REFERENCES learners (id),
        fingerprint TEXT NOT NULL,
        course_id TEXT NOT NULL REFERENCES courses (id),
        PRIMARY KEY (learner_id, fingerprint)
    );
INSERT INTO "seen" VALUES('206ffa61cadad516d0001aeb','2183d093e6b924dcddea12a1fa774b11','ecc50211dd7952e7d111067d');
INSERT INTO "seen" VALUES('206ffa61cadad516d0001aeb','a89f22fa7062e51d8677e754caf42d87','ecc50211dd7952e7d111067d');
CREATE TABLE server_secrets (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    );
INSERT INTO "server_secrets" VALUES('site','98318c0f658b7abd8445a9a3dbef1361156125f621605a8f6f2a0c329f6717c6');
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
INSERT INTO "standings" VALUES('206ffa61cadad516d0001aeb','cnn.conv-layer','ecc50211dd7952e7d111067d','1','2030-01-07T09:00:00.000Z','2030-01-09T09:00:00.000Z','{"card_id": 0, "state": 2, "step": null, "stability": 2.3065, "difficulty": 2.118103970459016, "due": "2030-01-09T09:00:00+00:00", "last_review": "2030-01-07T09:00:00+00:00"}');
INSERT INTO "standings" VALUES('206ffa61cadad516d0001aeb','rl.q-update','ecc50211dd7952e7d111067d','0','2030-01-07T09:00:00.000Z','2030-01-08T09:00:00.000Z','{"card_id": 0, "state": 2, "step": null, "stability": 0.212, "difficulty": 6.4133, "due": "2030-01-08T09:00:00+00:00", "last_review": "2030-01-07T09:00:00+00:00"}');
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
INSERT INTO "submissions" VALUES('abf4f02226e56ccafd5ba515',1,'ecc50211dd7952e7d111067d','{"output_size":"15"}','e20288deced12fd284a6811e454697810b925f9312b0bc3cc8d1dbeb1394fe9a',0.0,'{"output_size":{"status":"incorrect","score":0.0,"feedback":"The padding goes on both sides, so it adds to the width twice. Or it may be this: You may have counted the filter''s moves. It also has the position that it starts in.","mistake":"padded-once"},"parameters":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2030-01-07T09:00:00.000Z');
INSERT INTO "submissions" VALUES('84798528a4e32394359676a0',1,'ecc50211dd7952e7d111067d','{"f":"-0.8005"}','9a3433caaed4f2371c8e128c6df81b5ee13e447a3a5f4d0e5058fcec4d9b9a5b',0.0,'{"f":{"status":"incorrect","score":0.0,"feedback":"A gate uses $\\sigma$, which lies between 0 and 1.","mistake":"tanh-gate"},"i":{"status":"blank","score":0.0,"feedback":"","mistake":null},"o":{"status":"blank","score":0.0,"feedback":"","mistake":null},"candidate":{"status":"blank","score":0.0,"feedback":"","mistake":null},"c":{"status":"blank","score":0.0,"feedback":"","mistake":null},"h":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2030-01-07T09:00:00.000Z');
INSERT INTO "submissions" VALUES('cb005863fd3686bf8f7ab02f',1,'ecc50211dd7952e7d111067d','{"order":"S, B, C, G"}','01e6731e02924c5cb2dbcffcc22b30725ef36405d7bb4b38aee02c63949a6c37',1.66666666666666657414e-01,'{"order":{"status":"partial","score":0.5,"feedback":"You stopped as soon as a path to the goal joined the frontier. It has to wait its turn: the goal is tested when a path is removed. Or it may be this: That comes from ranking paths by $h$ alone, as greedy search does. A* also counts what a path has cost so far.","mistake":"goal-tested-when-added"},"path":{"status":"blank","score":0.0,"feedback":"","mistake":null},"cost":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2030-01-07T09:00:00.000Z');
INSERT INTO "submissions" VALUES('403e016e25a4624a4fb1ffdb',1,'ecc50211dd7952e7d111067d','{"output_size":"60","parameters":"3216"}','0709f467ed3db4da490ddddcdbf98d285478b3cc903d2893d1bdb9eaa048e9f1',1.0,'{"output_size":{"status":"correct","score":1.0,"feedback":"","mistake":null},"parameters":{"status":"correct","score":1.0,"feedback":"","mistake":null}}','2030-01-07T09:00:00.000Z');
INSERT INTO "submissions" VALUES('58f250fbc410f2803d12ad31',1,'ecc50211dd7952e7d111067d','{"target":"5","q_new":""}','d28505a7a20656e1ec72410280909921283772fbcfb882871d5860d9ab51c78e',0.0,'{"target":{"status":"incorrect","score":0.0,"feedback":"The next state''s value is a step away, so it is discounted.","mistake":"no-discount"},"q_new":{"status":"blank","score":0.0,"feedback":"","mistake":null}}','2030-01-07T09:00:00.000Z');
CREATE TABLE variants (
        id TEXT PRIMARY KEY,
        course_id TEXT NOT NULL REFERENCES courses (id),
        learner_id TEXT NOT NULL REFERENCES learners (id),
        template TEXT NOT NULL,
        max_attempts BIGINT,
        ladder TEXT NOT NULL,
        hints_shown BIGINT NOT NULL DEFAULT 0,
        created_at TEXT NOT NULL,
        closed_at TEXT,
        content TEXT NOT NULL
    );
INSERT INTO "variants" VALUES('abf4f02226e56ccafd5ba515','ecc50211dd7952e7d111067d','2dba8d951c1108c915f99095','cnn.conv-layer',3,'[1,2,3,4]',1,'2030-01-07T09:00:00.000Z',NULL,'{"template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","seed":"7","parameters":{"size":48,"kernel":7,"padding":2,"stride":3,"channels":16,"filters":8},"text":"A convolutional layer takes an input of size $48 \\times 48 \\times 16$\n(height, width, channels) and applies 8 filters of size $7 \\times 7$,\nwith stride 3 and zero padding of 2 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","key":{"kind":"integer","value":"16","evaluated":true},"answer":"16","mistakes":[{"name":"padded-once","answer":"15","feedback":"The padding goes on both sides, so it adds to the width twice. Or it may be this: You may have counted the filter''s moves. It also has the position that it starts in."},{"name":"stride-ignored","answer":"46","feedback":"That is the width at stride 1. This filter skips positions."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","key":{"kind":"integer","value":"6280"},"answer":"6280","mistakes":[{"name":"no-bias","answer":"6272","feedback":"Each filter also has a bias."},{"name":"bias-twice","answer":"6288","feedback":"Each filter has one bias, and only one."},{"name":"channels-forgotten","answer":"400","feedback":"A filter has a weight for each of its positions in every input channel."}],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["In how many positions does one filter fit along a padded row? And does a\nfilter need new weights when it moves?","The width is $\\lfloor (H - K + 2P)/S \\rfloor + 1$. For the parameters,\ncount one filter''s weights and bias, then multiply.","Here $H - K + 2P = 48 - 7 + 2 \\times 2 = 45$, and one\nfilter has $16 \\times 7 \\times 7 = 784$ weights."],"solution":"With input width $H$, filter width $K$, padding $P$ and stride $S$, the output\nwidth is\n\n$$\\left\\lfloor \\frac{H - K + 2P}{S} \\right\\rfloor + 1\n= \\left\\lfloor \\frac{48 - 7 + 2 \\times 2}{3} \\right\\rfloor + 1\n= 16.$$\n\nThe output has one channel for each filter, so it is\n$16 \\times 16 \\times 8$.\n\nOne filter has $16 \\times 7 \\times 7 = 784$ weights and one\nbias, so the layer has $8 \\times (784 + 1) = 6280$ parameters. A\nfilter uses the same weights wherever it is, so the input''s height and width do not\ncome into this."}');
INSERT INTO "variants" VALUES('84798528a4e32394359676a0','ecc50211dd7952e7d111067d','2dba8d951c1108c915f99095','rnn.lstm-step',3,'[1,2,3,4]',1,'2030-01-07T09:00:00.000Z',NULL,'{"template":"rnn.lstm-step","title":"One step of an LSTM cell","seed":"7","parameters":{"z_f":"-1.1","z_i":"1.5","z_o":"-0.3","z_c":"-1.1","c_prev":"0.6"},"text":"A standard LSTM cell, with one unit and no peepholes, has the cell state\n$c_{t-1} = 0.6$. At step $t$ its pre-activations, biases included, are\n\n| Forget gate | Input gate | Output gate | Candidate |\n| --- | --- | --- | --- |\n| $-1.1$ | $1.5$ | $-0.3$ | $-1.1$ |\n\nIts activation functions are the logistic sigmoid $\\sigma$ and $\\tanh$, each in its\nusual places (as in PyTorch and Keras).","figures":[],"attachments":[],"parts":[{"name":"f","prompt":"Find the forget gate $f_t$.","key":{"kind":"number","value":"0.2497398944048823957900232","abs":"0.001","exact":"1/(1 + exp(-(-11/10)))","evaluated":true},"answer":"0.2497","mistakes":[{"name":"tanh-gate","answer":"-0.8005","feedback":"A gate uses $\\sigma$, which lies between 0 and 1."},{"name":"sign-in-sigmoid","answer":"0.7503","feedback":"Check the sign in $\\sigma(z) = 1/(1 + e^{-z})$."}],"options":[],"weight":1,"follows":[],"possible":["0","1"]},{"name":"i","prompt":"Find the input gate $i_t$.","key":{"kind":"number","value":"0.8175744761936436596072172","abs":"0.001","exact":"1/(1 + exp(-(3/2)))","evaluated":true},"answer":"0.8176","mistakes":[{"name":"tanh-gate","answer":"0.9051","feedback":"A gate uses $\\sigma$, which lies between 0 and 1."},{"name":"sign-in-sigmoid","answer":"0.1824","feedback":"Check the sign in $\\sigma(z) = 1/(1 + e^{-z})$."}],"options":[],"weight":1,"follows":[],"possible":["0","1"]},{"name":"o","prompt":"Find the output gate $o_t$.","key":{"kind":"number","value":"0.4255574831883410128479287","abs":"0.001","exact":"1/(1 + exp(-(-3/10)))","evaluated":true},"answer":"0.4256","mistakes":[{"name":"tanh-gate","answer":"-0.2913","feedback":"A gate uses $\\sigma$, which lies between 0 and 1."},{"name":"sign-in-sigmoid","answer":"0.5744","feedback":"Check the sign in $\\sigma(z) = 1/(1 + e^{-z})$."}],"options":[],"weight":1,"follows":[],"possible":["0","1"]},{"name":"candidate","prompt":"Find the candidate $\\tilde{c}_t$.","key":{"kind":"number","value":"-0.8004990217606297060114613","abs":"0.001","exact":"tanh(-11/10)","evaluated":true},"answer":"-0.8005","mistakes":[{"name":"sigmoid-candidate","answer":"0.2497","feedback":"The candidate is content, not a gate."}],"options":[],"weight":1,"follows":[],"possible":["-1","1"]},{"name":"c","prompt":"Find the new cell state $c_t$.","key":{"kind":"number","value":"-0.5046236317665415519340664","abs":"0.001","exact":"1/(1 + exp(-(-11/10)))*(3/5) + 1/(1 + exp(-(3/2)))*tanh(-11/10)"},"answer":"-0.5046","mistakes":[{"name":"gates-swapped","answer":"0.2906","feedback":"The forget gate scales the old state, and the input gate scales the candidate."},{"name":"forget-inverted","answer":"-0.2043","feedback":"Despite its name, $f_t$ is the share of the old state that is kept."}],"options":[],"weight":1,"follows":["@f*0.6 + @i*@candidate"],"possible":["-1.6","1.6"]},{"name":"h","prompt":"Find the new hidden state $h_t$.","key":{"kind":"number","value":"-0.1982015352693454597423053","abs":"0.001","exact":"1/(1 + exp(-(-3/10)))*tanh(1/(1 + exp(-(-11/10)))*(3/5) + 1/(1 + exp(-(3/2)))*tanh(-11/10))"},"answer":"-0.1982","mistakes":[{"name":"no-tanh","answer":"-0.2147","feedback":"The cell state is squashed before the output gate scales it."},{"name":"no-output-gate","answer":"-0.4657","feedback":"The output gate has not been used yet."}],"options":[],"weight":1,"follows":["@o*tanh(@c)"],"possible":null}],"hints":["Which values must lie between 0 and 1? Which gate keeps old memory, and\nwhich admits new?","Gates use $\\sigma(z) = 1/(1 + e^{-z})$ and the candidate uses $\\tanh$.\nThen $c_t = f_t c_{t-1} + i_t \\tilde{c}_t$ and $h_t = o_t \\tanh(c_t)$.","$f_t = \\sigma(-1.1) \\approx 0.2497$, so the old state contributes\n$f_t c_{t-1} \\approx 0.1498$ to $c_t$."],"solution":"The gates are $f_t = \\sigma(-1.1) \\approx 0.2497$, $i_t = \\sigma(1.5) \\approx 0.8176$ and\n$o_t = \\sigma(-0.3) \\approx 0.4256$. The candidate is $\\tilde{c}_t = \\tanh(-1.1) \\approx -0.8005$.\n\nThe forget gate keeps a share of the old state, and the input gate admits a share of\nthe candidate:\n\n$$c_t = f_t c_{t-1} + i_t \\tilde{c}_t \\approx 0.1498 + (-0.6545) \\approx -0.5046.$$\n\nThe output gate then shows a share of the squashed state:\n\n$$h_t = o_t \\tanh(c_t) \\approx 0.4256 \\times (-0.4657) \\approx -0.1982.$$"}');
INSERT INTO "variants" VALUES('cb005863fd3686bf8f7ab02f','ecc50211dd7952e7d111067d','2dba8d951c1108c915f99095','search.a-star',3,'[1,2,3,4]',1,'2030-01-07T09:00:00.000Z',NULL,'{"template":"search.a-star","title":"Tracing A*","seed":"7","parameters":{"edges":[["A","G",8],["B","C",2],["B","E",7],["C","A",1],["C","E",5],["C","G",5],["D","A",4],["D","B",5],["E","G",4],["S","B",1],["S","D",2]],"start":"S","goal":"G","heuristic":{"A":4,"B":4,"C":2,"D":8,"E":3,"G":0,"S":5}},"text":"In this graph the start is S and the goal is G. The number on an arc is its cost. Each node shows its heuristic value $h$.\n\nRun A* search. Use multiple-path pruning: once a node has been expanded, every other path to it is discarded, and is not listed. A node is never reopened, even by a cheaper path. Break ties in favour of the path whose last node comes first alphabetically, and then the older path. The search stops when it removes a path to the goal from the frontier.","figures":[{"kind":"graph","alt":"A graph. Nodes: A (h=4), B (h=4), C (h=2), D (h=8), E (h=3), G (h=0), S (h=5). Start: S. Goal: G. Directed edges: A to G (8); B to C (2); B to E (7); C to A (1); C to E (5); C to G (5); D to A (4); D to B (5); E to G (4); S to B (1); S to D (2).","data":{"nodes":["A","B","C","D","E","G","S"],"edges":[["A","G","8"],["B","C","2"],["B","E","7"],["C","A","1"],["C","E","5"],["C","G","5"],["D","A","4"],["D","B","5"],["E","G","4"],["S","B","1"],["S","D","2"]],"notes":{"A":"h=4","B":"h=4","C":"h=2","D":"h=8","E":"h=3","G":"h=0","S":"h=5"},"shaded":[],"directed":true,"start":"S","goals":["G"]}}],"attachments":[],"parts":[{"name":"order","prompt":"List the last node of each path that is removed from the frontier, in order, from the start up to and including the goal.","key":{"kind":"sequence","value":["S","B","C","A","G"],"labels":["A","B","C","D","E","G","S"],"given":1},"answer":"S, B, C, A, G","mistakes":[{"name":"goal-tested-when-added","answer":"S, B, C, G","feedback":"You stopped as soon as a path to the goal joined the frontier. It has to wait its turn: the goal is tested when a path is removed. Or it may be this: That comes from ranking paths by $h$ alone, as greedy search does. A* also counts what a path has cost so far."},{"name":"heuristic-ignored","answer":"S, B, D, C, A, E, G","feedback":"That comes from ranking paths by their cost alone. A* adds $h$ of the last node."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"path","prompt":"Which path does the search return? List its nodes, from the start to the goal.","key":{"kind":"sequence","value":["S","B","C","G"],"labels":["A","B","C","D","E","G","S"],"given":1},"answer":"S, B, C, G","mistakes":[],"options":[],"weight":1,"follows":[],"possible":null},{"name":"cost","prompt":"What does that path cost?","key":{"kind":"number","value":"8"},"answer":"8","mistakes":[],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["Which number estimates the cost of a whole solution that begins with a path?","Beside each path on the frontier write $f = g + h$: its cost so far, plus\nthe heuristic value of its last node. Remove the path of least $f$.","S is expanded first, and then B. The frontier is now SBC (5), SD (10), SBE (11). The numbers in brackets are values of $f$."],"solution":"Each step removes the path of least $f = g + h$, which is shown in brackets.\n\n| Step | Removed | Frontier afterwards, next first |\n| --- | --- | --- |\n| 1 | S (5) | SB (5), SD (10) |\n| 2 | SB (5) | SBC (5), SD (10), SBE (11) |\n| 3 | SBC (5) | SBCA (8), SBCG (8), SD (10), SBE (11), SBCE (11) |\n| 4 | SBCA (8) | SBCG (8), SD (10), SBE (11), SBCE (11), SBCAG (12) |\n| 5 | SBCG (8) | This path ends at the goal: stop. |\n\nThe order is S, B, C, A, G. The path returned is SBCG, at a cost of 8. No path is cheaper."}');
INSERT INTO "variants" VALUES('403e016e25a4624a4fb1ffdb','ecc50211dd7952e7d111067d','206ffa61cadad516d0001aeb','cnn.conv-layer',NULL,'[1,2,3,4]',0,'2030-01-07T09:00:00.000Z','2030-01-07T09:00:00.000Z','{"template":"cnn.conv-layer","title":"Size and parameters of a convolutional layer","seed":"2585713797706317354","parameters":{"size":64,"kernel":5,"padding":0,"stride":1,"channels":8,"filters":16},"text":"A convolutional layer takes an input of size $64 \\times 64 \\times 8$\n(height, width, channels) and applies 16 filters of size $5 \\times 5$,\nwith stride 1 and zero padding of 0 on each side. Each filter covers all\nthe input channels and has one bias. A filter is placed only where it fits wholly inside\nthe padded input.","figures":[],"attachments":[],"parts":[{"name":"output_size","prompt":"Each output channel is a square. How many units wide is it?","key":{"kind":"integer","value":"60","evaluated":true},"answer":"60","mistakes":[{"name":"no-first-position","answer":"59","feedback":"You may have counted the filter''s moves. It also has the position that it starts in."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"parameters","prompt":"How many trainable parameters does the layer have?","key":{"kind":"integer","value":"3216"},"answer":"3216","mistakes":[{"name":"no-bias","answer":"3200","feedback":"Each filter also has a bias."},{"name":"bias-twice","answer":"3232","feedback":"Each filter has one bias, and only one."},{"name":"channels-forgotten","answer":"416","feedback":"A filter has a weight for each of its positions in every input channel."}],"options":[],"weight":1,"follows":[],"possible":null}],"hints":["In how many positions does one filter fit along a padded row? And does a\nfilter need new weights when it moves?","The width is $\\lfloor (H - K + 2P)/S \\rfloor + 1$. For the parameters,\ncount one filter''s weights and bias, then multiply.","Here $H - K + 2P = 64 - 5 + 2 \\times 0 = 59$, and one\nfilter has $8 \\times 5 \\times 5 = 200$ weights."],"solution":"With input width $H$, filter width $K$, padding $P$ and stride $S$, the output\nwidth is\n\n$$\\left\\lfloor \\frac{H - K + 2P}{S} \\right\\rfloor + 1\n= \\left\\lfloor \\frac{64 - 5 + 2 \\times 0}{1} \\right\\rfloor + 1\n= 60.$$\n\nThe output has one channel for each filter, so it is\n$60 \\times 60 \\times 16$.\n\nOne filter has $8 \\times 5 \\times 5 = 200$ weights and one\nbias, so the layer has $16 \\times (200 + 1) = 3216$ parameters. A\nfilter uses the same weights wherever it is, so the input''s height and width do not\ncome into this."}');
INSERT INTO "variants" VALUES('58f250fbc410f2803d12ad31','ecc50211dd7952e7d111067d','206ffa61cadad516d0001aeb','rl.q-update',NULL,'[1,2,3,4]',0,'2030-01-07T09:00:00.000Z',NULL,'{"template":"rl.q-update","title":"One Q-learning update","seed":"4625480676099621419","parameters":{"q":"-2.7","reward":3,"alpha":"0.6","gamma":"0.5","next_values":["-2.4",2]},"text":"An agent learns by tabular Q-learning, with step size $\\alpha = 0.6$ and\ndiscount $\\gamma = 0.5$. In state $s$ it takes action $a$, whose current estimate is\n$Q(s, a) = -2.7$, and receives the reward $r = 3$. The actions of the next state $s''$ have the values $(-2.4, 2)$.","figures":[],"attachments":[],"parts":[{"name":"target","prompt":"What is the target: the value that the update moves $Q(s, a)$ towards?","key":{"kind":"number","value":"4","abs":"0.001","rel":"0.002"},"answer":"4","mistakes":[{"name":"no-discount","answer":"5","feedback":"The next state''s value is a step away, so it is discounted."},{"name":"mean-for-max","answer":"2.9","feedback":"Q-learning backs up the best next action, not the average one."},{"name":"reward-discounted","answer":"2.5","feedback":"The reward arrives on this step, so it is not discounted."},{"name":"error-for-target","answer":"6.7","feedback":"That is the TD error: the target less the current estimate."}],"options":[],"weight":1,"follows":[],"possible":null},{"name":"q_new","prompt":"What is $Q(s, a)$ after the update?","key":{"kind":"number","value":"1.32","abs":"0.001","rel":"0.002"},"answer":"1.32","mistakes":[{"name":"old-value-not-subtracted","answer":"-0.3","feedback":"The step is a share of the gap between the target and the current estimate."},{"name":"step-only","answer":"4.02","feedback":"That is the change in $Q(s, a)$. Add it to the old value."},{"name":"shares-swapped","answer":"-0.02","feedback":"$\\alpha$ is the share that the target gets, not the share that the old value keeps."}],"options":[],"weight":1,"follows":["-2.7 + 0.6*(@target - (-2.7))"],"possible":null}],"hints":["What does this one step suggest that the action is worth, now and later?","The target is $r + \\gamma \\max_{a''} Q(s'', a'')$, and $Q(s, a)$ moves the\nshare $\\alpha$ of the way to it.","The best next value is $\\max_{a''} Q(s'', a'') = 2$."],"solution":"The best next value is $\\max_{a''} Q(s'', a'') = 2$. The target is\n\n$$r + \\gamma \\max_{a''} Q(s'', a'') = 3 + 0.5 \\times 2 = 4.$$\n\nThe TD error is $4 - (-2.7) = 6.7$, and the estimate moves the share $\\alpha$ of\nit:\n\n$$Q(s, a) \\leftarrow -2.7 + 0.6 \\times 6.7 = 1.32.$$"}');
CREATE INDEX identifiers_by_learner ON learner_identifiers (learner_id, scheme, value);
CREATE INDEX variants_by_learner ON variants (learner_id);
CREATE INDEX drills_in_order ON drills (learner_id, template, bank, number);
CREATE INDEX lesson_runs_waiting ON lesson_runs (bytes, created_at, id);
CREATE INDEX replies_by_age ON replies (created_at);
COMMIT;
