SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.accounts (
    provider text NOT NULL,
    rate_limit double precision,
    last_send_at timestamp with time zone,
    last_read_at timestamp with time zone,
    throttled_until timestamp with time zone,
    last_accepted_at timestamp with time zone,
    failing json NOT NULL,
    hold character varying(32),
    hold_since timestamp with time zone,
    hold_error text,
    probes bigint NOT NULL,
    probe_at timestamp with time zone,
    fresh_probes bigint NOT NULL,
    fresh_probe_at timestamp with time zone,
    read_error text,
    read_back_at timestamp with time zone,
    read_back_cursor text,
    last_webhook_at timestamp with time zone,
    usage_at timestamp with time zone,
    usage_today bigint,
    usage_this_month bigint,
    usage_month_resets_at timestamp with time zone
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.api_keys (
    prefix text NOT NULL,
    key_hash text NOT NULL,
    app text NOT NULL,
    scope character varying(32) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE public.attempts (
    seq bigint NOT NULL,
    envelope_seq bigint NOT NULL,
    provider text NOT NULL,
    sender text,
    size bigint NOT NULL,
    is_replay boolean NOT NULL,
    started_at timestamp with time zone NOT NULL,
    times_out_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    outcome character varying(32),
    status bigint,
    error text,
    message text,
    counted boolean NOT NULL
);
CREATE SEQUENCE public.attempts_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.attempts_seq_seq OWNED BY public.attempts.seq;
CREATE TABLE public.audit (
    seq bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    note text
);
CREATE SEQUENCE public.audit_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_seq_seq OWNED BY public.audit.seq;
CREATE TABLE public.cap_raises (
    cap_key text NOT NULL,
    "limit" bigint NOT NULL,
    until timestamp with time zone NOT NULL,
    actor text NOT NULL,
    why text NOT NULL
);
CREATE TABLE public.caps_reached (
    cap_key text NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.contents (
    operation_seq bigint NOT NULL,
    outline json NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.counters (
    name text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.envelopes (
    seq bigint NOT NULL,
    key text NOT NULL,
    provider text NOT NULL,
    member_seqs json NOT NULL,
    credential text NOT NULL,
    first_failed_at timestamp with time zone
);
CREATE SEQUENCE public.envelopes_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.envelopes_seq_seq OWNED BY public.envelopes.seq;
CREATE TABLE public.frozen_bodies (
    envelope_seq bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.headcounts (
    next character varying(32) NOT NULL,
    state character varying(32) NOT NULL,
    reason character varying(32) NOT NULL,
    app text NOT NULL,
    category text NOT NULL,
    provider text NOT NULL,
    trial boolean NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.incidents (
    seq bigint NOT NULL,
    cause character varying(32) NOT NULL,
    trial boolean NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.incidents_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.incidents_seq_seq OWNED BY public.incidents.seq;
CREATE TABLE public.installation (
    id text NOT NULL,
    cookie_secret text NOT NULL,
    settings_file text
);
CREATE TABLE public.login_tries (
    seq bigint NOT NULL,
    name_hash text NOT NULL,
    source text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.login_tries_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.login_tries_seq_seq OWNED BY public.login_tries.seq;
CREATE TABLE public.logins (
    token_hash text NOT NULL,
    user_name text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.operations (
    seq bigint NOT NULL,
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    app text NOT NULL,
    category text NOT NULL,
    trial boolean NOT NULL,
    keyless boolean NOT NULL,
    event text,
    caller_key text,
    version bigint NOT NULL,
    lineage text,
    follows_id text,
    chain_id text,
    content_hash text NOT NULL,
    sender text,
    first_recipient text NOT NULL,
    recipient_count bigint NOT NULL,
    subject text NOT NULL,
    size bigint NOT NULL,
    erased_at timestamp with time zone,
    state character varying(32) NOT NULL,
    next character varying(32) NOT NULL,
    reason character varying(32) NOT NULL,
    owner text,
    due_at timestamp with time zone,
    give_up_at timestamp with time zone,
    changed_at timestamp with time zone NOT NULL,
    settled_at timestamp with time zone,
    provider text NOT NULL,
    scheduled_at timestamp with time zone,
    deadline timestamp with time zone NOT NULL,
    deadline_is_fixed boolean NOT NULL,
    attempts_left bigint NOT NULL,
    batch_limit bigint,
    stop character varying(32),
    cleared_until timestamp with time zone,
    envelope_seq bigint,
    attempts bigint NOT NULL,
    failures bigint NOT NULL,
    last_attempt_at timestamp with time zone,
    refusal text,
    fallback_from text,
    doubt_since timestamp with time zone,
    warning_seq bigint,
    incident_seq bigint,
    spend character varying(32),
    spent_at timestamp with time zone,
    cost bigint NOT NULL,
    restored boolean NOT NULL,
    receipt text,
    read_back_due_at timestamp with time zone,
    read_back_at timestamp with time zone,
    delivery character varying(32),
    lookup_due_at timestamp with time zone,
    scan_seq bigint,
    lookups bigint NOT NULL,
    finding character varying(32),
    finding_at timestamp with time zone,
    finding_note text,
    CONSTRAINT completed_has_receipt CHECK ((((state)::text = 'completed'::text) = (receipt IS NOT NULL))),
    CONSTRAINT doubt_is_sticky CHECK (((doubt_since IS NULL) OR ((state)::text = ANY ((ARRAY['unknown'::character varying, 'sending'::character varying, 'completed'::character varying])::text[])))),
    CONSTRAINT only_automatic_work_is_due CHECK (((due_at IS NULL) OR ((next)::text = 'automatic'::text))),
    CONSTRAINT unknown_has_doubt CHECK ((((state)::text <> 'unknown'::text) OR (doubt_since IS NOT NULL))),
    CONSTRAINT waiting_work_has_owner CHECK ((((next)::text = 'person'::text) = (owner IS NOT NULL)))
);
CREATE SEQUENCE public.operations_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.operations_seq_seq OWNED BY public.operations.seq;
CREATE TABLE public.outbox (
    seq bigint NOT NULL,
    key text NOT NULL,
    app text NOT NULL,
    type text NOT NULL,
    operation_seq bigint,
    body bytea,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    tries bigint NOT NULL,
    error text
);
CREATE SEQUENCE public.outbox_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_seq_seq OWNED BY public.outbox.seq;
CREATE TABLE public.pauses (
    seq bigint NOT NULL,
    app text,
    category text,
    actor text NOT NULL,
    why text NOT NULL,
    since timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.pauses_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pauses_seq_seq OWNED BY public.pauses.seq;
CREATE TABLE public.recipients (
    operation_seq bigint NOT NULL,
    address text NOT NULL,
    domain text NOT NULL,
    delivery character varying(32)
);
CREATE TABLE public.resend_requests (
    seq bigint NOT NULL,
    operation_seq bigint NOT NULL,
    requested_by text NOT NULL,
    requested_at timestamp with time zone NOT NULL,
    lapses_at timestamp with time zone NOT NULL,
    reason text NOT NULL,
    interrupted character varying(32) NOT NULL,
    evidence character varying(32) NOT NULL,
    manual_check text,
    verdict character varying(32) NOT NULL,
    decided_by text,
    decided_at timestamp with time zone,
    resend_id text
);
CREATE SEQUENCE public.resend_requests_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.resend_requests_seq_seq OWNED BY public.resend_requests.seq;
CREATE TABLE public.retired_identities (
    id text NOT NULL,
    content_hash text NOT NULL,
    state character varying(32) NOT NULL
);
CREATE TABLE public.run_items (
    run_seq bigint NOT NULL,
    operation_seq bigint NOT NULL,
    skipped_because text
);
CREATE TABLE public.runs (
    seq bigint NOT NULL,
    action text NOT NULL,
    actor text NOT NULL,
    as_recommended boolean NOT NULL,
    form json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status character varying(32) NOT NULL,
    total bigint NOT NULL,
    acted bigint NOT NULL,
    skipped bigint NOT NULL,
    cursor bigint NOT NULL
);
CREATE SEQUENCE public.runs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_seq_seq OWNED BY public.runs.seq;
CREATE TABLE public.scans (
    seq bigint NOT NULL,
    provider text NOT NULL,
    operations bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    oldest timestamp with time zone NOT NULL,
    newest timestamp with time zone NOT NULL,
    cursor text,
    shortcut text,
    shortcut_after timestamp with time zone,
    oldest_receipt_at timestamp with time zone,
    may_skip boolean NOT NULL,
    reached timestamp with time zone,
    listed_all boolean NOT NULL,
    candidates json NOT NULL,
    listed bigint NOT NULL,
    checked bigint NOT NULL,
    found bigint NOT NULL,
    failures bigint NOT NULL,
    gap text,
    resume_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone
);
CREATE SEQUENCE public.scans_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.scans_seq_seq OWNED BY public.scans.seq;
CREATE TABLE public.seen_webhooks (
    operation_seq bigint NOT NULL,
    id text NOT NULL
);
CREATE TABLE public.tallies (
    name text NOT NULL,
    minutes bigint NOT NULL,
    start timestamp with time zone NOT NULL,
    app text NOT NULL,
    category text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.trail (
    seq bigint NOT NULL,
    operation_seq bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    event character varying(32) NOT NULL,
    state character varying(32) NOT NULL,
    reason character varying(32) NOT NULL,
    due_at timestamp with time zone,
    actor text,
    attempt_seq bigint,
    note text
);
CREATE SEQUENCE public.trail_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.trail_seq_seq OWNED BY public.trail.seq;
CREATE TABLE public.users (
    name text NOT NULL,
    role character varying(32) NOT NULL,
    password_hash text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    disabled_at timestamp with time zone
);
CREATE TABLE public.warnings (
    seq bigint NOT NULL,
    provider text NOT NULL,
    sender text NOT NULL,
    fallback text,
    provider_reason text NOT NULL,
    apps json NOT NULL,
    saved bigint NOT NULL,
    first_seen_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    domain_status text,
    domain_checked_at timestamp with time zone,
    closed_at timestamp with time zone,
    closed_because text,
    acknowledged_at timestamp with time zone,
    acknowledged_by text,
    owner text,
    note text
);
CREATE SEQUENCE public.warnings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.warnings_seq_seq OWNED BY public.warnings.seq;
CREATE TABLE public.workers (
    name text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    last_pass_at timestamp with time zone NOT NULL,
    stopped_at timestamp with time zone
);
ALTER TABLE ONLY public.attempts ALTER COLUMN seq SET DEFAULT nextval('public.attempts_seq_seq'::regclass);
ALTER TABLE ONLY public.audit ALTER COLUMN seq SET DEFAULT nextval('public.audit_seq_seq'::regclass);
ALTER TABLE ONLY public.envelopes ALTER COLUMN seq SET DEFAULT nextval('public.envelopes_seq_seq'::regclass);
ALTER TABLE ONLY public.incidents ALTER COLUMN seq SET DEFAULT nextval('public.incidents_seq_seq'::regclass);
ALTER TABLE ONLY public.login_tries ALTER COLUMN seq SET DEFAULT nextval('public.login_tries_seq_seq'::regclass);
ALTER TABLE ONLY public.operations ALTER COLUMN seq SET DEFAULT nextval('public.operations_seq_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN seq SET DEFAULT nextval('public.outbox_seq_seq'::regclass);
ALTER TABLE ONLY public.pauses ALTER COLUMN seq SET DEFAULT nextval('public.pauses_seq_seq'::regclass);
ALTER TABLE ONLY public.resend_requests ALTER COLUMN seq SET DEFAULT nextval('public.resend_requests_seq_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN seq SET DEFAULT nextval('public.runs_seq_seq'::regclass);
ALTER TABLE ONLY public.scans ALTER COLUMN seq SET DEFAULT nextval('public.scans_seq_seq'::regclass);
ALTER TABLE ONLY public.trail ALTER COLUMN seq SET DEFAULT nextval('public.trail_seq_seq'::regclass);
ALTER TABLE ONLY public.warnings ALTER COLUMN seq SET DEFAULT nextval('public.warnings_seq_seq'::regclass);
INSERT INTO public.accounts VALUES
	('resend', 10, '2027-04-22 12:34:43.268046+00', '2027-04-22 12:34:42.958767+00', NULL, '2027-04-22 12:34:42.752581+00', '[40, 41]', NULL, NULL, NULL, 0, NULL, 0, NULL, NULL, '2027-04-22 12:35:03.546395+00', NULL, '2027-04-22 12:00:13.206186+00', '2027-04-22 12:34:33.340209+00', 27, 28, '2027-05-01 00:00:00+00');
INSERT INTO public.alembic_version VALUES
	('0001');
INSERT INTO public.api_keys VALUES
	('re_sl_a6058a00', 'f359d881bc3487630891328d1ea24c67763827f7c24b5fea0b725a7334fda33e', 'shop', 'send', '2026-03-03 12:00:00+00', NULL),
	('re_sl_3129903a', '5a7146bdff26a317c387ed416ea0e48061a14e3437f2c7c9a839ea0aeac9657f', 'billing', 'send', '2026-03-03 12:00:00+00', NULL),
	('re_sl_4a146cf0', '76a1f698010b38a6dba6d6234208716d5d5eff87cec3b94af90ce5b84f9a1bf0', 'shop', 'trial', '2026-03-03 12:00:00+00', NULL),
	('re_sl_f5d40f6c', 'f823d57cf7a0eb9d29bfba0cfbbb2ee8182d81336dd887c6f34971325eb90f90', 'prometheus', 'metrics', '2026-03-03 12:00:00+00', NULL),
	('re_sl_dcbed407', '23c0e323264a3531574482fe2a8ac73c1b0953885a46450381035ff47e08d05a', 'revoked', 'send', '2026-03-03 12:00:00+00', '2026-03-03 12:00:00+00');
INSERT INTO public.attempts VALUES
	(2, 2, 'resend', 'hello@acme.test', 177, false, '2027-04-07 12:00:02.103093+00', '2027-04-07 12:00:10.103093+00', '2027-04-07 12:00:02.103093+00', 'accepted', 200, NULL, NULL, false),
	(3, 3, 'resend', 'hello@acme.test', 340, false, '2027-04-22 12:00:03.206186+00', '2027-04-22 12:00:11.206186+00', '2027-04-22 12:00:03.206186+00', 'accepted', 200, NULL, NULL, false),
	(4, 4, 'resend', 'hello@acme.test', 239, false, '2027-04-22 12:00:04.206186+00', '2027-04-22 12:00:12.206186+00', '2027-04-22 12:00:04.206186+00', 'accepted', 200, NULL, NULL, false),
	(5, 5, 'resend', 'hello@acme.test', 366, false, '2027-04-22 12:00:05.206186+00', '2027-04-22 12:00:13.206186+00', '2027-04-22 12:00:05.206186+00', 'accepted', 200, NULL, NULL, false),
	(6, 6, 'resend', 'hello@acme.test', 486, false, '2027-04-22 12:00:06.206186+00', '2027-04-22 12:00:14.206186+00', '2027-04-22 12:00:06.206186+00', 'accepted', 200, NULL, NULL, false),
	(7, 7, 'resend', NULL, 173, false, '2027-04-22 12:00:07.206186+00', '2027-04-22 12:00:15.206186+00', '2027-04-22 12:00:07.206186+00', 'accepted', 200, NULL, NULL, false),
	(8, 8, 'resend', 'hello@acme.test', 181, false, '2027-04-22 12:00:08.206186+00', '2027-04-22 12:00:16.206186+00', '2027-04-22 12:00:08.206186+00', 'accepted', 200, NULL, NULL, false),
	(9, 9, 'resend', 'hello@acme.test', 182, false, '2027-04-22 12:00:09.206186+00', '2027-04-22 12:00:17.206186+00', '2027-04-22 12:00:09.206186+00', 'accepted', 200, NULL, NULL, false),
	(10, 10, 'resend', 'hello@acme.test', 183, false, '2027-04-22 12:00:10.206186+00', '2027-04-22 12:00:18.206186+00', '2027-04-22 12:00:10.206186+00', 'accepted', 200, NULL, NULL, false),
	(11, 11, 'resend', 'hello@acme.test', 179, false, '2027-04-22 12:00:11.206186+00', '2027-04-22 12:00:19.206186+00', '2027-04-22 12:00:11.206186+00', 'accepted', 200, NULL, NULL, false),
	(12, 12, 'resend', 'hello@acme.test', 177, false, '2027-04-22 12:00:12.206186+00', '2027-04-22 12:00:20.206186+00', '2027-04-22 12:00:12.206186+00', 'accepted', 200, NULL, NULL, false),
	(13, 13, 'resend', 'hello@acme.test', 211, false, '2027-04-22 12:00:13.206186+00', '2027-04-22 12:00:21.206186+00', '2027-04-22 12:00:13.206186+00', 'accepted', 200, NULL, NULL, false),
	(14, 14, 'resend', 'hello@acme.test', 181, false, '2027-04-22 12:00:14.206186+00', '2027-04-22 12:00:22.206186+00', '2027-04-22 12:00:14.206186+00', 'refused', 422, 'validation_error', 'Invalid `to` field.', true),
	(15, 15, 'resend', 'news@lapsed.test', 200, false, '2027-04-22 12:00:15.206186+00', '2027-04-22 12:00:23.206186+00', '2027-04-22 12:00:15.206186+00', 'sender_refused', 403, 'validation_error', 'The lapsed.test domain is not verified. Please, add and verify your domain on https://resend.com/domains', true),
	(16, 16, 'resend', 'mail@backup.test', 239, false, '2027-04-22 12:00:15.309279+00', '2027-04-22 12:00:23.309279+00', '2027-04-22 12:00:15.309279+00', 'accepted', 200, NULL, NULL, false),
	(17, 17, 'resend', 'hello@acme.test', 184, false, '2027-04-22 12:00:16.309279+00', '2027-04-22 12:00:24.309279+00', '2027-04-22 12:00:16.309279+00', 'accepted', 200, NULL, NULL, false),
	(18, 18, 'resend', 'hello@acme.test', 213, false, '2027-04-22 12:02:17.515465+00', '2027-04-22 12:02:25.515465+00', '2027-04-22 12:02:17.515465+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(19, 19, 'resend', 'hello@acme.test', 227, false, '2027-04-22 12:02:18.515465+00', '2027-04-22 12:02:26.515465+00', '2027-04-22 12:02:18.515465+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(20, 20, 'resend', 'hello@acme.test', 201, false, '2027-04-22 12:02:19.515465+00', '2027-04-22 12:02:27.515465+00', '2027-04-22 12:02:19.515465+00', 'accepted', 200, NULL, NULL, false),
	(21, 21, 'resend', 'hello@acme.test', 227, false, '2027-04-22 12:18:20.03093+00', '2027-04-22 12:18:28.03093+00', '2027-04-22 12:18:20.03093+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(22, 22, 'resend', 'hello@acme.test', 195, false, '2027-04-22 12:18:21.134023+00', '2027-04-22 12:18:29.134023+00', '2027-04-22 12:18:21.134023+00', 'accepted', 200, NULL, NULL, false),
	(23, 23, 'resend', 'hello@acme.test', 215, false, '2027-04-22 12:18:22.134023+00', '2027-04-22 12:18:30.134023+00', '2027-04-22 12:18:22.134023+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(24, 24, 'resend', 'hello@acme.test', 189, false, '2027-04-22 12:18:23.134023+00', '2027-04-22 12:18:31.134023+00', '2027-04-22 12:18:23.134023+00', 'accepted', 200, NULL, NULL, false),
	(25, 25, 'resend', 'hello@acme.test', 237, false, '2027-04-22 12:18:24.134023+00', '2027-04-22 12:18:32.134023+00', '2027-04-22 12:18:24.134023+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(26, 26, 'resend', 'hello@acme.test', 211, false, '2027-04-22 12:18:25.134023+00', '2027-04-22 12:18:33.134023+00', '2027-04-22 12:18:25.134023+00', 'accepted', 200, NULL, NULL, false),
	(27, 27, 'resend', 'hello@acme.test', 219, false, '2027-04-22 12:18:26.134023+00', '2027-04-22 12:18:34.134023+00', '2027-04-22 12:18:26.134023+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(28, 28, 'resend', 'hello@acme.test', 193, false, '2027-04-22 12:18:27.134023+00', '2027-04-22 12:18:35.134023+00', '2027-04-22 12:18:27.134023+00', 'accepted', 200, NULL, NULL, false),
	(29, 29, 'resend', 'hello@acme.test', 219, false, '2027-04-22 12:18:28.134023+00', '2027-04-22 12:18:36.134023+00', '2027-04-22 12:18:28.134023+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(30, 30, 'resend', 'hello@acme.test', 193, false, '2027-04-22 12:18:29.134023+00', '2027-04-22 12:18:37.134023+00', '2027-04-22 12:18:29.134023+00', 'accepted', 200, NULL, NULL, false),
	(31, 31, 'resend', 'hello@acme.test', 215, false, '2027-04-22 12:18:30.134023+00', '2027-04-22 12:18:38.134023+00', '2027-04-22 12:18:30.134023+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(32, 32, 'resend', 'hello@acme.test', 189, false, '2027-04-22 12:18:31.134023+00', '2027-04-22 12:18:39.134023+00', '2027-04-22 12:18:31.134023+00', 'accepted', 200, NULL, NULL, false),
	(33, 33, 'resend', 'hello@acme.test', 231, false, '2027-04-22 12:18:32.134023+00', '2027-04-22 12:18:40.134023+00', '2027-04-22 12:18:32.134023+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(34, 34, 'resend', 'hello@acme.test', 207, false, '2027-04-22 12:18:33.134023+00', '2027-04-22 12:18:41.134023+00', '2027-04-22 12:18:33.134023+00', 'accepted', 200, NULL, NULL, false),
	(35, 35, 'resend', 'hello@acme.test', 227, false, '2027-04-22 12:34:33.752581+00', '2027-04-22 12:34:41.752581+00', '2027-04-22 12:34:33.752581+00', 'accepted', 200, NULL, NULL, false),
	(36, 36, 'resend', 'hello@acme.test', 227, false, '2027-04-22 12:34:34.752581+00', '2027-04-22 12:34:42.752581+00', '2027-04-22 12:34:34.752581+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(37, 37, 'resend', 'hello@acme.test', 201, false, '2027-04-22 12:34:35.752581+00', '2027-04-22 12:34:43.752581+00', '2027-04-22 12:34:35.752581+00', 'accepted', 200, NULL, NULL, false),
	(38, 38, 'resend', 'hello@acme.test', 221, false, '2027-04-22 12:34:41.752581+00', '2027-04-22 12:34:49.752581+00', '2027-04-22 12:34:41.752581+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(39, 39, 'resend', 'hello@acme.test', 195, false, '2027-04-22 12:34:42.752581+00', '2027-04-22 12:34:50.752581+00', '2027-04-22 12:34:42.752581+00', 'accepted', 200, NULL, NULL, false),
	(40, 40, 'resend', 'hello@acme.test', 2129, false, '2027-04-22 12:34:43.06186+00', '2027-04-22 12:34:51.06186+00', '2027-04-22 12:34:43.06186+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(41, 41, 'resend', 'hello@acme.test', 243, false, '2027-04-22 12:34:43.164953+00', '2027-04-22 12:34:51.164953+00', '2027-04-22 12:34:43.164953+00', 'unknown', NULL, 'connection_lost', 'The request left, but no whole reply came back (RemoteProtocolError).', true),
	(42, 42, 'resend', 'hello@acme.test', 183, false, '2027-04-22 12:34:43.268046+00', '2027-04-22 12:34:51.268046+00', NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.audit VALUES
	(8, '2027-04-22 12:00:16.309279+00', 'oncall', 'cancel', 'run 1', '1 selected.'),
	(9, '2027-04-22 12:18:19.824744+00', 'oncall', 'request_resend', 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', 'The customer has nothing'),
	(10, '2027-04-22 12:18:19.824744+00', 'approver', 'approve', 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', NULL),
	(11, '2027-04-22 12:34:33.546395+00', 'oncall', 'request_resend', '076876ed-f844-44e4-9559-80dce784c414', 'The customer has nothing'),
	(12, '2027-04-22 12:34:33.546395+00', 'approver', 'approve', '076876ed-f844-44e4-9559-80dce784c414', NULL),
	(13, '2027-04-22 12:34:33.752581+00', 'oncall', 'request_resend', '111962f3-f09c-4c62-a1ee-1ddba212c49a', 'The customer called'),
	(14, '2027-04-22 12:34:33.752581+00', 'oncall', 'request_resend', '741ebc62-ede6-4346-a4cd-0bb54a46de8f', 'The customer called'),
	(15, '2027-04-22 12:34:33.752581+00', 'approver', 'decline', '741ebc62-ede6-4346-a4cd-0bb54a46de8f', 'They have it'),
	(16, '2027-04-22 12:34:33.752581+00', 'oncall', 'close', 'f367c238-fd18-4675-8044-65fcafecdc5f', 'Not needed'),
	(17, '2027-04-22 12:34:33.752581+00', 'oncall', 'request_token', '939f06e2-5e2b-4abb-bb84-92b0dfc78ef2', NULL),
	(18, '2027-04-22 12:34:33.752581+00', 'oncall', 'claim', '10d105cd-9e09-4aa1-88bd-70201a11ba27', NULL),
	(19, '2027-04-22 12:34:42.855674+00', 'oncall', 'request_resend', '06005419-d152-4568-8a90-fd4ac48f0305', 'The customer has nothing'),
	(20, '2027-04-22 12:34:42.855674+00', 'approver', 'approve', '06005419-d152-4568-8a90-fd4ac48f0305', NULL),
	(21, '2027-04-22 12:34:42.958767+00', 'oncall', 'note', 'run 2', '1 selected. Noted in bulk'),
	(22, '2027-04-22 12:34:43.164953+00', 'oncall', 'pause', 'digest mail', 'Checking the template');
INSERT INTO public.contents VALUES
	(3, '{"from": "\"Acme, Zo\u00eb\" <Hello@acme.test>", "to": ["Jo <Jo@xn--bcher-kva.test>", "b@to.test", "b@to.test"], "cc": ["=?utf-8?b?Wm/Dqw==?= <zoe@to.test>"], "bcc": ["O''Neil <o+tag@to.test>"], "reply_to": ["Help <help@acme.test>"]}', '\x7b22626363223a5b224f274e65696c203c6f2b74616740746f2e746573743e225d2c226363223a5b223d3f7574662d383f623f576d2f4471773d3d3f3d203c7a6f6540746f2e746573743e225d2c2266726f6d223a225c2241636d652c205a6fc3ab5c22203c48656c6c6f4061636d652e746573743e222c227265706c795f746f223a5b2248656c70203c68656c704061636d652e746573743e225d2c227375626a656374223a22616464726573736573222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2262666136623233652d306465662d346663642d383736392d353035383838623733356161227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b224a6f203c4a6f40786e2d2d62636865722d6b76612e746573743e222c226240746f2e74657374222c226240746f2e74657374225d7d'),
	(4, '{"from": "Acme <hello@acme.test>", "to": ["words@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c2268746d6c223a223c703e5c22615c222026616d703b20625c725c6ee280a83c2f703e5c74222c227375626a656374223a2220204772c3bcc39f6520f09f918b2065cc812c20796f757220636f64652069732034383239313320222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2261356331386163332d313766652d343666632d393233302d643733373962616333353761227d5d2c2274657874223a22222c22746f223a5b22776f72647340746f2e74657374225d7d'),
	(5, '{"from": "Acme <hello@acme.test>", "to": ["labels@to.test"], "tags": [{"name": "category", "value": "Receipt"}, {"name": "z", "value": "1"}], "topic_id": "b6d24b8e-af0b-4c3c-be0c-359bbd97381e"}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c2268656164657273223a7b224c6973742d556e737562736372696265223a223c68747470733a2f2f61636d652e746573742f753e222c22582d62223a222074776f2020776f72647320227d2c227375626a656374223a226c6162656c73222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a2252656365697074227d2c7b226e616d65223a227a222c2276616c7565223a2231227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2262653932373965372d326138382d346436652d383966362d346664613163343265623938227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226c6162656c7340746f2e74657374225d2c22746f7069635f6964223a2262366432346238652d616630622d346333632d626530632d333539626264393733383165227d'),
	(6, '{"from": "Acme <hello@acme.test>", "to": ["attachments@to.test"], "attachments": 5}', '\x7b226174746163686d656e7473223a5b7b22636f6e74656e74223a22614756736247383d222c22636f6e74656e745f74797065223a22746578742f706c61696e222c2266696c656e616d65223a22612e747874227d2c7b22636f6e74656e74223a2241503848222c22636f6e74656e745f6964223a2262222c2266696c656e616d65223a22622e62696e227d2c7b22636f6e74656e74223a224151493d222c2266696c656e616d65223a22632e62696e227d2c7b22636f6e74656e74223a22516b564853553436566b4e425445564f52454653222c22636f6e74656e745f74797065223a22746578742f63616c656e646172222c2266696c656e616d65223a22642e696373227d2c7b2270617468223a2268747470733a2f2f61636d652e746573742f652e706466227d5d2c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226174746163686d656e7473222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2234313434653162612d636237392d346539382d393838392d623264303233656335316334227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226174746163686d656e747340746f2e74657374225d7d'),
	(7, '{"to": ["template@to.test"]}', '\x7b2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2238633862306465642d303537342d343163622d613937612d383264396233393839326535227d5d2c2274656d706c617465223a7b226964223a2277656c636f6d65222c227661726961626c6573223a7b2242223a322c2261223a22c3a9222c2263223a302e357d7d2c22746f223a5b2274656d706c61746540746f2e74657374225d7d'),
	(8, '{"from": "Acme <hello@acme.test>", "to": ["by.event@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226279206576656e74222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2266376139623239342d303662662d346537662d393062372d316164333366663637343764227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262792e6576656e7440746f2e74657374225d7d'),
	(9, '{"from": "Acme <hello@acme.test>", "to": ["delivered@resend.dev"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22747269616c222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2266623138393035362d393530622d343966632d613237652d383030643331666432383632227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2264656c69766572656440726573656e642e646576225d7d'),
	(10, '{"from": "Acme <hello@acme.test>", "to": ["delivered@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a2264656c697665726564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2262663436623832352d306364652d343731662d386561622d313235393736393761616337227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2264656c69766572656440746f2e74657374225d7d'),
	(11, '{"from": "Acme <hello@acme.test>", "to": ["bounced@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22626f756e636564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2262623730313266642d383566302d343539642d383063362d653862386539373235356261227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22626f756e63656440746f2e74657374225d7d'),
	(12, '{"from": "Acme <hello@acme.test>", "to": ["failed@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226661696c6564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2234663163653563342d313861642d343730312d623563392d346437623337353461656336227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226661696c656440746f2e74657374225d7d'),
	(13, '{"from": "Acme <hello@acme.test>", "to": ["a@to.test", "b@to.test"], "cc": ["c@to.test"]}', '\x7b226363223a5b226340746f2e74657374225d2c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226661696c656420666f72206f6e65222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2236323634383761312d666135622d343364652d386131392d653239373461626364366362227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226140746f2e74657374222c226240746f2e74657374225d7d'),
	(14, '{"from": "Acme <hello@acme.test>", "to": ["rejected@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a2272656a6563746564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2236333966373338632d643862302d346163342d386135622d303236393865356333393739227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2272656a656374656440746f2e74657374225d7d'),
	(15, '{"from": "Acme <news@lapsed.test>", "to": ["from.the.fallback@to.test"]}', '\x7b2266726f6d223a2241636d65203c6e657773406c61707365642e746573743e222c227375626a656374223a2266726f6d207468652066616c6c6261636b222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2238616466333965622d366364632d346332322d626433322d373765613163353631313231227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2266726f6d2e7468652e66616c6c6261636b40746f2e74657374225d7d'),
	(16, '{"from": "Acme <hello@acme.test>", "to": ["scheduled@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a227363686564756c6564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2234383766303335362d376565392d343333622d383561662d636265316463343661393666227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b227363686564756c656440746f2e74657374225d7d'),
	(17, '{"from": "Acme <hello@acme.test>", "to": ["corrected@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22636f72726563746564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2262363665626430342d326630332d343731322d616432302d626536346666636138343463227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22636f7272656374656440746f2e74657374225d7d'),
	(18, '{"from": "Acme <hello@acme.test>", "to": ["corrected@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22636f7272656374696f6e222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231316464396666652d643666352d343138612d623237642d303839306339343430333635227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22636f7272656374656440746f2e74657374225d7d'),
	(19, '{"from": "Acme <hello@acme.test>", "to": ["cancelled.in.bulk@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a2263616e63656c6c656420696e2062756c6b222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230396464636535322d663666622d346235302d393730642d316136306638313331643037227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2263616e63656c6c65642e696e2e62756c6b40746f2e74657374225d7d'),
	(20, '{"from": "Acme <hello@acme.test>", "to": ["expired@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a2265787069726564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239626365353963352d363238612d343861632d386431382d656630326134636335353639227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226578706972656440746f2e74657374225d7d'),
	(21, '{"from": "Acme <hello@acme.test>", "to": ["found@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22666f756e64222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2233663265626165612d346561302d343837322d626336302d646263313234316530643964227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22666f756e6440746f2e74657374225d7d'),
	(22, '{"from": "Acme <hello@acme.test>", "to": ["resent.twice@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22726573656e74207477696365222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2265333837313666612d346331362d346534332d616537612d316630333034636537363836227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d'),
	(23, '{"from": "Acme <hello@acme.test>", "to": ["after.resent.twice@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220726573656e74207477696365222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232336364336265362d306132392d346634632d623636622d646635366666666266386436227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e726573656e742e747769636540746f2e74657374225d7d'),
	(24, '{"from": "Acme <hello@acme.test>", "to": ["resent.twice@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22726573656e74207477696365222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230373638373665642d663834342d343465342d393535392d383064636537383463343134227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d'),
	(25, '{"from": "Acme <hello@acme.test>", "to": ["between.resends@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226265747765656e20726573656e6473222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2266343330383563662d306366302d343631642d386366652d326231623865653038333162227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226265747765656e2e726573656e647340746f2e74657374225d7d'),
	(26, '{"from": "Acme <hello@acme.test>", "to": ["absent@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616273656e74222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231306431303563642d396530392d346161312d383862642d373032303161313162613237227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22616273656e7440746f2e74657374225d7d'),
	(27, '{"from": "Acme <hello@acme.test>", "to": ["after.absent@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220616273656e74222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2233383065636534622d663239662d343965392d613232392d393332616637636234313839227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e616273656e7440746f2e74657374225d7d'),
	(28, '{"from": "Acme <hello@acme.test>", "to": ["awaiting.approval@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226177616974696e6720617070726f76616c222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231313139363266332d663039632d346336322d613165652d316464626132313263343961227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226177616974696e672e617070726f76616c40746f2e74657374225d7d'),
	(29, '{"from": "Acme <hello@acme.test>", "to": ["after.awaiting.approval@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226166746572206177616974696e6720617070726f76616c222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2266316136636633342d663535322d346161622d623061342d653939643433633338306263227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e6177616974696e672e617070726f76616c40746f2e74657374225d7d'),
	(30, '{"from": "Acme <hello@acme.test>", "to": ["approved@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22617070726f766564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230363030353431392d643135322d343536382d386139302d666434616334386630333035227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22617070726f76656440746f2e74657374225d7d'),
	(31, '{"from": "Acme <hello@acme.test>", "to": ["after.approved@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220617070726f766564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2263646532373939632d313034302d343463392d623930382d663036373732636536666565227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e617070726f76656440746f2e74657374225d7d'),
	(32, '{"from": "Acme <hello@acme.test>", "to": ["declined@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226465636c696e6564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2237343165626336322d656465362d343334362d613463642d306262353461343664653866227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226465636c696e656440746f2e74657374225d7d'),
	(33, '{"from": "Acme <hello@acme.test>", "to": ["after.declined@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226166746572206465636c696e6564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2237633235623464372d373461342d343761382d613365302d363334383031373263323134227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e6465636c696e656440746f2e74657374225d7d'),
	(34, '{"from": "Acme <hello@acme.test>", "to": ["closed@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22636c6f736564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2266333637633233382d666431382d343637352d383034342d363566636166656364633566227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22636c6f73656440746f2e74657374225d7d'),
	(35, '{"from": "Acme <hello@acme.test>", "to": ["after.closed@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220636c6f736564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2234303339343763642d373038362d346263642d396163612d373163376335303265353763227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e636c6f73656440746f2e74657374225d7d'),
	(36, '{"from": "Acme <hello@acme.test>", "to": ["token.requested@to.test"], "tags": [{"name": "category", "value": "reset"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22746f6b656e20726571756573746564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a227265736574227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239333966303665322d356532622d346162622d626238342d393262306466633738656632227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22746f6b656e2e72657175657374656440746f2e74657374225d7d'),
	(37, '{"from": "Acme <hello@acme.test>", "to": ["after.token.requested@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220746f6b656e20726571756573746564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239353639643734352d343930342d343866382d383531632d303633376666633366643066227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e746f6b656e2e72657175657374656440746f2e74657374225d7d'),
	(38, '{"from": "Acme <hello@acme.test>", "to": ["resent.twice@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22726573656e74207477696365222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239643063663333372d386664372d346466392d626365322d343562306564656230353761227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d'),
	(39, '{"from": "Acme <hello@acme.test>", "to": ["inconclusive@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22696e636f6e636c7573697665222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239386565393563622d363662392d346232662d616232312d613334336463643332373066227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22696e636f6e636c757369766540746f2e74657374225d7d'),
	(40, '{"from": "Acme <hello@acme.test>", "to": ["after.inconclusive@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220696e636f6e636c7573697665222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2235613434303839392d613666392d346235652d623232342d643462323364393363366566227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e696e636f6e636c757369766540746f2e74657374225d7d'),
	(41, '{"from": "Acme <hello@acme.test>", "to": ["too.early@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22746f6f206561726c79222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2263303663343462652d323263312d346163652d623363352d313166346434396232336134227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22746f6f2e6561726c7940746f2e74657374225d7d'),
	(42, '{"from": "Acme <hello@acme.test>", "to": ["after.too.early@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616674657220746f6f206561726c79222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2235356331616463622d613233362d343763612d386537612d373837313763323339383564227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2261667465722e746f6f2e6561726c7940746f2e74657374225d7d'),
	(43, '{"from": "Acme <hello@acme.test>", "to": ["approved@to.test"], "tags": [{"name": "category", "value": "invoice"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22617070726f766564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2265326637373836372d643166352d346565392d626235632d636631383234393533366662227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22617070726f76656440746f2e74657374225d7d'),
	(44, '{"from": "Acme <hello@acme.test>", "to": ["batch0@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2030222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231633564613838612d343832312d346565352d623734362d353934373630623036613137227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683040746f2e74657374225d7d'),
	(45, '{"from": "Acme <hello@acme.test>", "to": ["batch1@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2031222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2261643339643830372d376562362d346330632d613935662d623264373061326434353534227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683140746f2e74657374225d7d'),
	(46, '{"from": "Acme <hello@acme.test>", "to": ["batch2@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2032222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2264616361383961362d303533362d343838322d393132652d323539623231626434373834227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683240746f2e74657374225d7d'),
	(47, '{"from": "Acme <hello@acme.test>", "to": ["batch3@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2033222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232373130386261392d613137332d346164342d623630652d343464306533343038383463227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683340746f2e74657374225d7d'),
	(48, '{"from": "Acme <hello@acme.test>", "to": ["batch4@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2034222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2236323763343637642d356337622d343665662d393034322d333464666230316164666265227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683440746f2e74657374225d7d'),
	(49, '{"from": "Acme <hello@acme.test>", "to": ["batch5@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2035222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2265646461633865342d306564392d343535382d383035352d343165383465623963656161227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683540746f2e74657374225d7d'),
	(50, '{"from": "Acme <hello@acme.test>", "to": ["batch6@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2036222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230663264643265382d636165342d346435392d393336302d386565663265343461323161227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683640746f2e74657374225d7d'),
	(51, '{"from": "Acme <hello@acme.test>", "to": ["batch7@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2037222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2264316331383536302d643734302d343164632d613436662d386230653331663638663162227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683740746f2e74657374225d7d'),
	(52, '{"from": "Acme <hello@acme.test>", "to": ["batch8@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2038222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2263363965346538332d323633652d346430352d386465342d376133666633613662326464227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683840746f2e74657374225d7d'),
	(53, '{"from": "Acme <hello@acme.test>", "to": ["batch9@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2039222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232646466303332362d663566612d346564392d393863312d633034303137316461376237227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683940746f2e74657374225d7d'),
	(54, '{"from": "Acme <hello@acme.test>", "to": ["batch10@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba203130222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2238303933643562382d346263392d343632652d393638332d316637383035353133393433227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226261746368313040746f2e74657374225d7d'),
	(55, '{"from": "Acme <hello@acme.test>", "to": ["batch11@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba203131222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2236626637663262352d373038352d343836302d613930652d323563636436366561333331227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226261746368313140746f2e74657374225d7d'),
	(56, '{"from": "Acme <hello@acme.test>", "to": ["to.replay@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c2268746d6c223a223c703e5c22615c222026616d703b20625c725c6ee280a83c2f703e5c74222c227375626a656374223a2220204772c3bcc39f6520f09f918b2065cc812c20796f757220636f64652069732034383239313320222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232613262313634662d636263362d343335322d383463312d643462373737373361613133227d5d2c2274657874223a22222c22746f223a5b22746f2e7265706c617940746f2e74657374225d7d'),
	(57, '{"from": "Acme <hello@acme.test>", "to": ["in.flight@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22696e20666c69676874222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2238633933633861652d636434652d343966382d383334382d396537356235303161313561227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22696e2e666c6967687440746f2e74657374225d7d'),
	(58, '{"from": "Acme <hello@acme.test>", "to": ["paused@to.test"], "tags": [{"name": "category", "value": "digest"}]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22706175736564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22646967657374227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2265336234353763382d333538302d346435302d613031352d386166386330316438633038227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2270617573656440746f2e74657374225d7d'),
	(59, '{"from": "Acme <hello@acme.test>", "to": ["queued@to.test"]}', '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22717565756564222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232376136633439372d346236322d343736652d613531372d303066636437386130353431227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2271756575656440746f2e74657374225d7d');
INSERT INTO public.counters VALUES
	('lookups.absent', 12),
	('lookups.found', 1),
	('time_to_acceptance.5', 2),
	('time_to_acceptance.0.25', 1),
	('lookups.inconclusive', 1),
	('attempts.accepted', 26),
	('completed', 26),
	('time_to_acceptance.1', 23),
	('time_to_acceptance.milliseconds', 27515),
	('lookups.too_early', 9),
	('outbox.failed', 39),
	('resend', 3),
	('attempts.unknown', 13),
	('delivery.bounced', 1),
	('provider_latency.0.05', 41),
	('doubted', 24),
	('received', 55),
	('webhooks.accepted', 5),
	('attempts.refused', 1),
	('refused', 1),
	('attempts.sender_refused', 1),
	('warning.1.completed', 1),
	('fallback', 1),
	('warning.1.fallback', 1),
	('expired', 1),
	('delivery.failed', 3),
	('warning.1.delivery.delivered', 1),
	('delivery.delivered', 20);
INSERT INTO public.envelopes VALUES
	(2, 'sl-05274d5e-14b1-41dd-b093-6cd72fb6471d', 'resend', '[2]', 'c128c4f0bd2d3b73', NULL),
	(3, 'sl-bfa6b23e-0def-4fcd-8769-505888b735aa', 'resend', '[3]', 'c128c4f0bd2d3b73', NULL),
	(4, 'sl-a5c18ac3-17fe-46fc-9230-d7379bac357a', 'resend', '[4]', 'c128c4f0bd2d3b73', NULL),
	(5, 'sl-be9279e7-2a88-4d6e-89f6-4fda1c42eb98', 'resend', '[5]', 'c128c4f0bd2d3b73', NULL),
	(6, 'sl-4144e1ba-cb79-4e98-9889-b2d023ec51c4', 'resend', '[6]', 'c128c4f0bd2d3b73', NULL),
	(7, 'sl-8c8b0ded-0574-41cb-a97a-82d9b39892e5', 'resend', '[7]', 'c128c4f0bd2d3b73', NULL),
	(8, 'sl-f7a9b294-06bf-4e7f-90b7-1ad33ff6747d', 'resend', '[8]', 'c128c4f0bd2d3b73', NULL),
	(9, 'sl-fb189056-950b-49fc-a27e-800d31fd2862', 'resend', '[9]', 'c128c4f0bd2d3b73', NULL),
	(10, 'sl-bf46b825-0cde-471f-8eab-12597697aac7', 'resend', '[10]', 'c128c4f0bd2d3b73', NULL),
	(11, 'sl-bb7012fd-85f0-459d-80c6-e8b8e97255ba', 'resend', '[11]', 'c128c4f0bd2d3b73', NULL),
	(12, 'sl-4f1ce5c4-18ad-4701-b5c9-4d7b3754aec6', 'resend', '[12]', 'c128c4f0bd2d3b73', NULL),
	(13, 'sl-626487a1-fa5b-43de-8a19-e2974abcd6cb', 'resend', '[13]', 'c128c4f0bd2d3b73', NULL),
	(14, 'sl-639f738c-d8b0-4ac4-8a5b-02698e5c3979', 'resend', '[14]', 'c128c4f0bd2d3b73', NULL),
	(15, 'sl-8adf39eb-6cdc-4c22-bd32-77ea1c561121', 'resend', '[15]', 'c128c4f0bd2d3b73', NULL),
	(16, 'sl-8adf39eb-6cdc-4c22-bd32-77ea1c561121.fb', 'resend', '[15]', 'c128c4f0bd2d3b73', NULL),
	(17, 'sl-11dd9ffe-d6f5-418a-b27d-0890c9440365', 'resend', '[18]', 'c128c4f0bd2d3b73', NULL),
	(18, 'sl-3f2ebaea-4ea0-4872-bc60-dbc1241e0d9d', 'resend', '[21]', 'c128c4f0bd2d3b73', '2027-04-22 12:02:17.515465+00'),
	(19, 'sl-e38716fa-4c16-4e43-ae7a-1f0304ce7686', 'resend', '[22]', 'c128c4f0bd2d3b73', '2027-04-22 12:02:18.515465+00'),
	(20, 'sl-23cd3be6-0a29-4f4c-b66b-df56fffbf8d6', 'resend', '[23]', 'c128c4f0bd2d3b73', NULL),
	(21, 'sl-076876ed-f844-44e4-9559-80dce784c414', 'resend', '[24]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:20.03093+00'),
	(22, 'sl-f43085cf-0cf0-461d-8cfe-2b1b8ee0831b', 'resend', '[25]', 'c128c4f0bd2d3b73', NULL),
	(23, 'sl-10d105cd-9e09-4aa1-88bd-70201a11ba27', 'resend', '[26]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:22.134023+00'),
	(24, 'sl-380ece4b-f29f-49e9-a229-932af7cb4189', 'resend', '[27]', 'c128c4f0bd2d3b73', NULL),
	(25, 'sl-111962f3-f09c-4c62-a1ee-1ddba212c49a', 'resend', '[28]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:24.134023+00'),
	(26, 'sl-f1a6cf34-f552-4aab-b0a4-e99d43c380bc', 'resend', '[29]', 'c128c4f0bd2d3b73', NULL),
	(27, 'sl-06005419-d152-4568-8a90-fd4ac48f0305', 'resend', '[30]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:26.134023+00'),
	(28, 'sl-cde2799c-1040-44c9-b908-f06772ce6fee', 'resend', '[31]', 'c128c4f0bd2d3b73', NULL),
	(29, 'sl-741ebc62-ede6-4346-a4cd-0bb54a46de8f', 'resend', '[32]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:28.134023+00'),
	(30, 'sl-7c25b4d7-74a4-47a8-a3e0-63480172c214', 'resend', '[33]', 'c128c4f0bd2d3b73', NULL),
	(31, 'sl-f367c238-fd18-4675-8044-65fcafecdc5f', 'resend', '[34]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:30.134023+00'),
	(32, 'sl-403947cd-7086-4bcd-9aca-71c7c502e57c', 'resend', '[35]', 'c128c4f0bd2d3b73', NULL),
	(33, 'sl-939f06e2-5e2b-4abb-bb84-92b0dfc78ef2', 'resend', '[36]', 'c128c4f0bd2d3b73', '2027-04-22 12:18:32.134023+00'),
	(34, 'sl-9569d745-4904-48f8-851c-0637ffc3fd0f', 'resend', '[37]', 'c128c4f0bd2d3b73', NULL),
	(35, 'sl-9d0cf337-8fd7-4df9-bce2-45b0edeb057a', 'resend', '[38]', 'c128c4f0bd2d3b73', NULL),
	(36, 'sl-98ee95cb-66b9-4b2f-ab21-a343dcd3270f', 'resend', '[39]', 'c128c4f0bd2d3b73', '2027-04-22 12:34:34.752581+00'),
	(37, 'sl-5a440899-a6f9-4b5e-b224-d4b23d93c6ef', 'resend', '[40]', 'c128c4f0bd2d3b73', NULL),
	(38, 'sl-c06c44be-22c1-4ace-b3c5-11f4d49b23a4', 'resend', '[41]', 'c128c4f0bd2d3b73', '2027-04-22 12:34:41.752581+00'),
	(39, 'sl-55c1adcb-a236-47ca-8e7a-78717c23985d', 'resend', '[42]', 'c128c4f0bd2d3b73', NULL),
	(40, 'sl-batch-8924f03caa288acfc87c7a9a53081452e2c1ec13', 'resend', '[44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55]', 'c128c4f0bd2d3b73', '2027-04-22 12:34:43.06186+00'),
	(41, 'sl-2a2b164f-cbc6-4352-84c1-d4b77773aa13', 'resend', '[56]', 'c128c4f0bd2d3b73', '2027-04-22 12:34:43.164953+00'),
	(42, 'sl-8c93c8ae-cd4e-49f8-8348-9e75b501a15a', 'resend', '[57]', 'c128c4f0bd2d3b73', NULL);
INSERT INTO public.frozen_bodies VALUES
	(18, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22666f756e64222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2233663265626165612d346561302d343837322d626336302d646263313234316530643964227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22666f756e6440746f2e74657374225d7d'),
	(19, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22726573656e74207477696365222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2265333837313666612d346331362d346534332d616537612d316630333034636537363836227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d'),
	(21, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22726573656e74207477696365222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230373638373665642d663834342d343465342d393535392d383064636537383463343134227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d'),
	(23, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22616273656e74222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231306431303563642d396530392d346161312d383862642d373032303161313162613237227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22616273656e7440746f2e74657374225d7d'),
	(25, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226177616974696e6720617070726f76616c222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231313139363266332d663039632d346336322d613165652d316464626132313263343961227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226177616974696e672e617070726f76616c40746f2e74657374225d7d'),
	(27, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22617070726f766564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230363030353431392d643135322d343536382d386139302d666434616334386630333035227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22617070726f76656440746f2e74657374225d7d'),
	(29, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a226465636c696e6564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2237343165626336322d656465362d343334362d613463642d306262353461343664653866227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226465636c696e656440746f2e74657374225d7d'),
	(31, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22636c6f736564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2266333637633233382d666431382d343637352d383034342d363566636166656364633566227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22636c6f73656440746f2e74657374225d7d'),
	(33, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22746f6b656e20726571756573746564222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a227265736574227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239333966303665322d356532622d346162622d626238342d393262306466633738656632227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22746f6b656e2e72657175657374656440746f2e74657374225d7d'),
	(36, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22696e636f6e636c7573697665222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2239386565393563622d363662392d346232662d616232312d613334336463643332373066227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22696e636f6e636c757369766540746f2e74657374225d7d'),
	(38, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22746f6f206561726c79222c2274616773223a5b7b226e616d65223a2263617465676f7279222c2276616c7565223a22696e766f696365227d2c7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2263303663343462652d323263312d346163652d623363352d313166346434396232336134227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22746f6f2e6561726c7940746f2e74657374225d7d'),
	(40, '\x5b7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2030222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2231633564613838612d343832312d346565352d623734362d353934373630623036613137227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683040746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2031222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2261643339643830372d376562362d346330632d613935662d623264373061326434353534227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683140746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2032222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2264616361383961362d303533362d343838322d393132652d323539623231626434373834227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683240746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2033222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232373130386261392d613137332d346164342d623630652d343464306533343038383463227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683340746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2034222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2236323763343637642d356337622d343665662d393034322d333464666230316164666265227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683440746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2035222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2265646461633865342d306564392d343535382d383035352d343165383465623963656161227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683540746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2036222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2230663264643265382d636165342d346435392d393336302d386565663265343461323161227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683640746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2037222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2264316331383536302d643734302d343164632d613436662d386230653331663638663162227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683740746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2038222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2263363965346538332d323633652d346430352d386465342d376133666633613662326464227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683840746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba2039222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232646466303332362d663566612d346564392d393863312d633034303137316461376237227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b2262617463683940746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba203130222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2238303933643562382d346263392d343632652d393638332d316637383035353133393433227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226261746368313040746f2e74657374225d7d2c7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a224ec2ba203131222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2236626637663262352d373038352d343836302d613930652d323563636436366561333331227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b226261746368313140746f2e74657374225d7d5d'),
	(41, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c2268746d6c223a223c703e5c22615c222026616d703b20625c725c6ee280a83c2f703e5c74222c227375626a656374223a2220204772c3bcc39f6520f09f918b2065cc812c20796f757220636f64652069732034383239313320222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2232613262313634662d636263362d343335322d383463312d643462373737373361613133227d5d2c2274657874223a22222c22746f223a5b22746f2e7265706c617940746f2e74657374225d7d'),
	(42, '\x7b2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c227375626a656374223a22696e20666c69676874222c2274616773223a5b7b226e616d65223a2273656e646c65646765725f6964222c2276616c7565223a2238633933633861652d636434652d343966382d383334382d396537356235303161313561227d5d2c2274657874223a225468616e6b20796f752e222c22746f223a5b22696e2e666c6967687440746f2e74657374225d7d');
INSERT INTO public.headcounts VALUES
	('none', 'cancelled', 'corrected', 'shop', 'default', 'resend', false, 1),
	('none', 'unknown', 'closed', 'shop', 'invoice', 'resend', false, 1),
	('person', 'unknown', 'never_replayed', 'shop', 'reset', 'resend', false, 0),
	('person', 'unknown', 'awaiting_token', 'shop', 'reset', 'resend', false, 1),
	('person', 'expired', 'deadline', 'shop', 'default', 'resend', false, 1),
	('automatic', 'unattempted', 'scheduled', 'shop', 'default', 'resend', false, 1),
	('none', 'cancelled', 'withdrawn', 'shop', 'default', 'resend', false, 1),
	('automatic', 'unattempted', 'queued', 'shop', 'Receipt', 'resend', false, 0),
	('automatic', 'sending', 'in_flight', 'shop', 'Receipt', 'resend', false, 0),
	('none', 'completed', 'accepted', 'shop', 'Receipt', 'resend', false, 1),
	('automatic', 'unattempted', 'queued', 'billing', 'default', 'resend', false, 0),
	('automatic', 'sending', 'in_flight', 'billing', 'default', 'resend', false, 0),
	('none', 'completed', 'accepted', 'billing', 'default', 'resend', false, 1),
	('automatic', 'unattempted', 'queued', 'shop', 'default', 'resend', true, 0),
	('automatic', 'sending', 'in_flight', 'shop', 'default', 'resend', true, 0),
	('none', 'completed', 'accepted', 'shop', 'default', 'resend', true, 1),
	('automatic', 'unattempted', 'queued', 'shop', 'invoice', 'resend', false, 0),
	('automatic', 'sending', 'in_flight', 'shop', 'invoice', 'resend', false, 0),
	('none', 'completed', 'accepted', 'shop', 'default', 'resend', false, 20),
	('person', 'unknown', 'never_replayed', 'shop', 'invoice', 'resend', false, 4),
	('person', 'unknown', 'awaiting_approval', 'shop', 'invoice', 'resend', false, 1),
	('none', 'unknown', 'resent', 'shop', 'invoice', 'resend', false, 3),
	('automatic', 'unattempted', 'final_lookup', 'shop', 'invoice', 'resend', false, 1),
	('person', 'completed', 'delivery_failed', 'shop', 'default', 'resend', false, 2),
	('automatic', 'unattempted', 'queued', 'shop', 'reset', 'resend', false, 0),
	('automatic', 'sending', 'in_flight', 'shop', 'reset', 'resend', false, 0),
	('person', 'rejected', 'refused', 'shop', 'default', 'resend', false, 1),
	('automatic', 'rejected', 'fallback', 'shop', 'default', 'resend', false, 0),
	('automatic', 'unknown', 'replay', 'shop', 'default', 'resend', false, 13),
	('automatic', 'sending', 'in_flight', 'shop', 'default', 'resend', false, 1),
	('none', 'completed', 'accepted', 'shop', 'invoice', 'resend', false, 2),
	('automatic', 'unattempted', 'queued', 'shop', 'digest', 'resend', false, 1),
	('automatic', 'unattempted', 'queued', 'shop', 'default', 'resend', false, 1);
INSERT INTO public.incidents VALUES
	(1, 'failed', false, '2027-04-22 12:00:12.206186+00', '2027-04-22 12:00:13.206186+00'),
	(2, 'rejected', false, '2027-04-22 12:00:14.206186+00', '2027-04-22 12:00:14.206186+00'),
	(3, 'expired', false, '2027-04-22 12:02:16.309279+00', '2027-04-22 12:02:16.309279+00'),
	(4, 'unknown', false, '2027-04-22 12:02:17.515465+00', '2027-04-22 12:34:43.164953+00');
INSERT INTO public.installation VALUES
	('00000000000000000000000000000000', 'for tests', NULL);
INSERT INTO public.operations VALUES
	(2, '05274d5e-14b1-41dd-b093-6cd72fb6471d', '2027-04-07 12:00:01.103093+00', 'shop', 'default', false, false, NULL, 'erased', 1, NULL, NULL, NULL, '8692e0174f285ef089b812efb308072da689674378f4ac208fec46d62889871b', 'hello@acme.test', 'erased@to.test', 1, '', 177, '2027-04-22 12:00:02.206186+00', 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', '2027-04-07 12:00:02.103093+00', 'resend', NULL, '2027-04-08 12:00:01.103093+00', false, 8, NULL, NULL, NULL, 2, 1, 0, '2027-04-07 12:00:02.103093+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-07 12:00:02.103093+00', 900, false, 'ad45f23d-3b1a-41df-987f-d2803bab6c39', NULL, '2027-04-22 12:00:02.103093+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(14, '639f738c-d8b0-4ac4-8a5b-02698e5c3979', '2027-04-22 12:00:13.206186+00', 'shop', 'default', false, false, NULL, 'rejected', 1, NULL, NULL, NULL, '3c1f5a4b382ebc2d5f98a1985d5777b0caf91fe18fc3c8f838a3d6cbfc67e25f', 'hello@acme.test', 'rejected@to.test', 1, 'rejected', 181, NULL, 'rejected', 'person', 'refused', 'on-call', NULL, NULL, '2027-04-22 12:00:14.206186+00', NULL, 'resend', NULL, '2027-04-23 12:00:13.206186+00', false, 7, NULL, NULL, NULL, NULL, 1, 1, NULL, 'validation_error', NULL, NULL, NULL, 2, NULL, '2027-04-22 12:00:14.206186+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(16, '487f0356-7ee9-433b-85af-cbe1dc46a96f', '2027-04-22 12:00:15.309279+00', 'shop', 'default', false, false, NULL, 'scheduled', 1, NULL, NULL, NULL, 'faedf846dea9934e360e6568fbdcd393bb0c1599f494f7defefafa62dc34f83f', 'hello@acme.test', 'scheduled@to.test', 1, 'scheduled', 183, NULL, 'unattempted', 'automatic', 'scheduled', NULL, '2027-05-02 07:00:00+00', '2027-05-03 07:00:00+00', '2027-04-22 12:00:15.309279+00', NULL, 'resend', '2027-05-02 07:00:00+00', '2027-05-03 07:00:00+00', false, 8, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(17, 'b66ebd04-2f03-4712-ad20-be64ffca844c', '2027-04-22 12:00:15.309279+00', 'shop', 'default', false, false, 'order/5', NULL, 1, '583c9d5f-c2a5-403d-ad93-5983c5856049', NULL, NULL, 'ad4b0b414dc67bcf33d2c0c6c411eb5456187f3936cbc6b3a907e7c3cd6c6411', 'hello@acme.test', 'corrected@to.test', 1, 'corrected', 183, NULL, 'cancelled', 'none', 'corrected', NULL, NULL, NULL, '2027-04-22 12:00:15.309279+00', '2027-04-22 12:00:15.309279+00', 'resend', '2027-04-22 13:00:15.309279+00', '2027-04-23 13:00:15.309279+00', false, 8, NULL, 'corrected', NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(3, 'bfa6b23e-0def-4fcd-8769-505888b735aa', '2027-04-22 12:00:02.206186+00', 'shop', 'default', false, false, NULL, 'addresses', 1, NULL, NULL, NULL, '81c2b7bfb9261b48967c8fe38854aafabdf1f9e8bfdde103f5df0d41bb9e856e', 'hello@acme.test', 'Jo@xn--bcher-kva.test', 5, 'addresses', 340, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:03.206186+00', '2027-04-22 12:00:03.206186+00', 'resend', NULL, '2027-04-23 12:00:02.206186+00', false, 8, NULL, NULL, NULL, 3, 1, 0, '2027-04-22 12:00:03.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:03.206186+00', 4500, false, 'f3c64af7-75a8-4294-82cd-789a380208a9', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(20, '9bce59c5-628a-48ac-8d18-ef02a4cc5569', '2027-04-22 12:00:16.309279+00', 'shop', 'default', false, false, NULL, 'expired', 1, NULL, NULL, NULL, '286987b1aa8093173cc3e6039c20b7e4b2eb04e5d8a477a3b609ff272b48eee1', 'hello@acme.test', 'expired@to.test', 1, 'expired', 179, NULL, 'expired', 'person', 'deadline', 'on-call', NULL, NULL, '2027-04-22 12:02:16.309279+00', NULL, 'resend', NULL, '2027-04-22 12:01:16.309279+00', false, 8, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, 3, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(19, '09ddce52-f6fb-4b50-970d-1a60f8131d07', '2027-04-22 12:00:16.309279+00', 'shop', 'default', false, false, NULL, 'cancelled in bulk', 1, NULL, NULL, NULL, 'c3aab6f60269ddadac6f4450a3c05b453c2f7cdc7ac091ebbf7e34090e3edd42', 'hello@acme.test', 'cancelled.in.bulk@to.test', 1, 'cancelled in bulk', 199, NULL, 'cancelled', 'none', 'withdrawn', NULL, NULL, NULL, '2027-04-22 12:02:16.309279+00', '2027-04-22 12:02:16.309279+00', 'resend', '2027-04-22 13:00:16.309279+00', '2027-04-23 13:00:16.309279+00', false, 8, NULL, 'withdrawn', NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(18, '11dd9ffe-d6f5-418a-b27d-0890c9440365', '2027-04-22 12:00:15.309279+00', 'shop', 'default', false, false, 'order/5', NULL, 2, '583c9d5f-c2a5-403d-ad93-5983c5856049', NULL, NULL, 'bcf2c4b7888206fcb89da4954ec48abe7c3cbf52a59a37049f177d372a35a72c', 'hello@acme.test', 'corrected@to.test', 1, 'correction', 184, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:16.309279+00', '2027-04-22 12:00:16.309279+00', 'resend', NULL, '2027-04-23 12:00:15.309279+00', false, 8, NULL, NULL, NULL, 17, 1, 0, '2027-04-22 12:00:16.309279+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:16.309279+00', 900, false, '5eda92d8-64ac-4db9-9707-107e855c3844', NULL, '2027-04-22 12:02:16.309279+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(4, 'a5c18ac3-17fe-46fc-9230-d7379bac357a', '2027-04-22 12:00:03.206186+00', 'shop', 'default', false, false, NULL, 'words', 1, NULL, NULL, NULL, '03ad86701a51d56798587a96cca4ae7c9d091649c2e05a2e952cfdfaa221326f', 'hello@acme.test', 'words@to.test', 1, '  Grüße 👋 é, your code is •••••• ', 239, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:04.206186+00', '2027-04-22 12:00:04.206186+00', 'resend', NULL, '2027-04-23 12:00:03.206186+00', false, 8, NULL, NULL, NULL, 4, 1, 0, '2027-04-22 12:00:04.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:04.206186+00', 900, false, '6a8ac4ba-0580-4975-ad2f-89d94a2f20aa', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(5, 'be9279e7-2a88-4d6e-89f6-4fda1c42eb98', '2027-04-22 12:00:04.206186+00', 'shop', 'Receipt', false, false, NULL, 'labels', 1, NULL, NULL, NULL, '829ba830040b0319480b903371d3af8176938f4130a1d502515bf587617da427', 'hello@acme.test', 'labels@to.test', 1, 'labels', 366, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:05.206186+00', '2027-04-22 12:00:05.206186+00', 'resend', NULL, '2027-04-23 12:00:04.206186+00', false, 8, NULL, NULL, NULL, 5, 1, 0, '2027-04-22 12:00:05.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:05.206186+00', 900, false, 'ec148cb4-8e73-4a47-aa90-a8f0d66b829e', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(6, '4144e1ba-cb79-4e98-9889-b2d023ec51c4', '2027-04-22 12:00:05.206186+00', 'shop', 'default', false, false, NULL, 'attachments', 1, NULL, NULL, NULL, '7a0441881901ad842c8bd0776fa43a465e61ef1905b7efb4ef4ee938dfe79d61', 'hello@acme.test', 'attachments@to.test', 1, 'attachments', 486, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:06.206186+00', '2027-04-22 12:00:06.206186+00', 'resend', NULL, '2027-04-23 12:00:05.206186+00', false, 8, 1, NULL, NULL, 6, 1, 0, '2027-04-22 12:00:06.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:06.206186+00', 900, false, 'a11d459a-2f97-4d87-9999-9e3fa46d6753', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(7, '8c8b0ded-0574-41cb-a97a-82d9b39892e5', '2027-04-22 12:00:06.206186+00', 'shop', 'default', false, false, NULL, 'template', 1, NULL, NULL, NULL, '815cde7c21e951b4a8f4f379898593b88bd7d9daffd5008861df60b60ebe68e8', NULL, 'template@to.test', 1, '', 173, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:07.206186+00', '2027-04-22 12:00:07.206186+00', 'resend', NULL, '2027-04-23 12:00:06.206186+00', false, 8, NULL, NULL, NULL, 7, 1, 0, '2027-04-22 12:00:07.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:07.206186+00', 900, false, '4be03db0-dc25-44bd-b940-67edfe175330', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(8, 'f7a9b294-06bf-4e7f-90b7-1ad33ff6747d', '2027-04-22 12:00:07.206186+00', 'billing', 'default', false, false, 'invoice/77', NULL, 1, 'd55904b6-45be-4bf8-b416-6c9f0baf1ecd', NULL, NULL, '029b2503ba1aa359d402ab42c614b3ab453825f3a87d46382e05e9d0a61d0aac', 'hello@acme.test', 'by.event@to.test', 1, 'by event', 181, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:08.206186+00', '2027-04-22 12:00:08.206186+00', 'resend', NULL, '2027-04-22 14:00:07.206186+00', false, 8, NULL, NULL, NULL, 8, 1, 0, '2027-04-22 12:00:08.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:08.206186+00', 900, false, 'e5446dd4-552b-42f6-be3e-dc0a1ef2a4f0', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(9, 'fb189056-950b-49fc-a27e-800d31fd2862', '2027-04-22 12:00:08.206186+00', 'shop', 'default', true, false, NULL, 'trial', 1, NULL, NULL, NULL, '82d23c10f1daeae902717af5e0a49f390423c840865f2eea7b6c05485c6950fa', 'hello@acme.test', 'delivered@resend.dev', 1, 'trial', 182, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:09.206186+00', '2027-04-22 12:00:09.206186+00', 'resend', NULL, '2027-04-23 12:00:08.206186+00', false, 8, NULL, NULL, NULL, 9, 1, 0, '2027-04-22 12:00:09.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:09.206186+00', 900, false, '803468b6-b610-49f7-b927-0f4eb8b333a8', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(10, 'bf46b825-0cde-471f-8eab-12597697aac7', '2027-04-22 12:00:09.206186+00', 'shop', 'default', false, false, NULL, 'delivered', 1, NULL, NULL, NULL, 'be542fe3ce285cd4aad5e291193cba1f06394331384ed3d41aaca55dc9fe5066', 'hello@acme.test', 'delivered@to.test', 1, 'delivered', 183, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:10.206186+00', '2027-04-22 12:00:10.206186+00', 'resend', NULL, '2027-04-23 12:00:09.206186+00', false, 8, NULL, NULL, NULL, 10, 1, 0, '2027-04-22 12:00:10.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:10.206186+00', 900, false, '81f9c1f6-6c0f-4459-b79b-17aeefba91fc', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(11, 'bb7012fd-85f0-459d-80c6-e8b8e97255ba', '2027-04-22 12:00:10.206186+00', 'shop', 'default', false, false, NULL, 'bounced', 1, NULL, NULL, NULL, '9f93937174bb731fcd3031b723c2026f00f9a0afd3652d08e1abc31eaf38a211', 'hello@acme.test', 'bounced@to.test', 1, 'bounced', 179, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:11.206186+00', '2027-04-22 12:00:11.206186+00', 'resend', NULL, '2027-04-23 12:00:10.206186+00', false, 8, NULL, NULL, NULL, 11, 1, 0, '2027-04-22 12:00:11.206186+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:00:11.206186+00', 900, false, 'f9341c68-966b-4ea1-88be-ab134da98f1d', NULL, '2027-04-22 12:02:16.515465+00', 'bounced', NULL, NULL, 0, NULL, NULL, NULL),
	(12, '4f1ce5c4-18ad-4701-b5c9-4d7b3754aec6', '2027-04-22 12:00:11.206186+00', 'shop', 'default', false, false, NULL, 'failed', 1, NULL, NULL, NULL, '71bfad9f650771a1682cd25ccade1d292366b4f34e69d02834774fe81e1c8303', 'hello@acme.test', 'failed@to.test', 1, 'failed', 177, NULL, 'completed', 'person', 'delivery_failed', 'on-call', NULL, NULL, '2027-04-22 12:00:12.206186+00', NULL, 'resend', NULL, '2027-04-23 12:00:11.206186+00', false, 8, NULL, NULL, NULL, 12, 1, 0, '2027-04-22 12:00:12.206186+00', NULL, NULL, NULL, NULL, 1, 'confirmed', '2027-04-22 12:00:12.206186+00', 900, false, 'da711448-96c8-4a19-a4b2-d2bc815a47c5', NULL, '2027-04-22 12:02:16.515465+00', 'failed', NULL, NULL, 0, NULL, NULL, NULL),
	(13, '626487a1-fa5b-43de-8a19-e2974abcd6cb', '2027-04-22 12:00:12.206186+00', 'shop', 'default', false, false, NULL, 'failed for one', 1, NULL, NULL, NULL, 'b420d56fd8ddbb8fbaaad8eb7fb4824ba4dab4b1ed5cb192ba0eed0b8bd80f53', 'hello@acme.test', 'a@to.test', 3, 'failed for one', 211, NULL, 'completed', 'person', 'delivery_failed', 'on-call', NULL, NULL, '2027-04-22 12:00:13.206186+00', NULL, 'resend', NULL, '2027-04-23 12:00:12.206186+00', false, 8, NULL, NULL, NULL, 13, 1, 0, '2027-04-22 12:00:13.206186+00', NULL, NULL, NULL, NULL, 1, 'confirmed', '2027-04-22 12:00:13.206186+00', 2700, false, 'aa2ca1af-6a10-4b75-a77f-6cbdcc22af58', NULL, '2027-04-22 12:02:16.515465+00', 'failed', NULL, NULL, 0, NULL, NULL, NULL),
	(15, '8adf39eb-6cdc-4c22-bd32-77ea1c561121', '2027-04-22 12:00:14.206186+00', 'shop', 'default', false, false, NULL, 'from the fallback', 1, NULL, NULL, NULL, 'da9fa6d4fab713e68f1192f2d4993a4cb4c2cd70b5a060f2895914a44c4731ad', 'news@lapsed.test', 'from.the.fallback@to.test', 1, 'from the fallback', 200, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:00:15.309279+00', '2027-04-22 12:00:15.309279+00', 'resend', NULL, '2027-04-23 12:00:14.206186+00', false, 8, NULL, NULL, NULL, 16, 2, 0, '2027-04-22 12:00:15.309279+00', 'validation_error', 'mail@backup.test', NULL, 1, NULL, 'confirmed', '2027-04-22 12:00:15.206186+00', 900, false, '29e821a4-c748-43e3-9ba1-621582283d15', NULL, '2027-04-22 12:02:16.515465+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(21, '3f2ebaea-4ea0-4872-bc60-dbc1241e0d9d', '2027-04-22 12:02:16.515465+00', 'shop', 'invoice', false, false, NULL, 'found', 1, NULL, NULL, NULL, '34712dd62eae4202f54db882f92c15d89bc5b9ca1a42e859370d8b7ae3550690', 'hello@acme.test', 'found@to.test', 1, 'found', 213, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:02:19.721651+00', '2027-04-22 12:02:19.721651+00', 'resend', NULL, '2027-04-23 12:02:16.515465+00', false, 7, NULL, NULL, NULL, 18, 1, 1, '2027-04-22 12:02:17.515465+00', NULL, NULL, '2027-04-22 12:02:17.515465+00', NULL, 4, 'confirmed', '2027-04-22 12:02:17.515465+00', 900, false, '78255d68-0792-4986-bb96-8a437d5c8dfc', NULL, '2027-04-22 12:02:19.721651+00', 'delivered', NULL, NULL, 1, 'found', '2027-04-22 12:02:19.721651+00', 'The provider''s copy carries our tag.'),
	(23, '23cd3be6-0a29-4f4c-b66b-df56fffbf8d6', '2027-04-22 12:02:18.515465+00', 'shop', 'default', false, false, NULL, 'after resent twice', 1, NULL, NULL, NULL, '7e1fd79569b1b6a16d3cad8a218c1abed57c15c6f5b25ba40e2a3d55d011e0a8', 'hello@acme.test', 'after.resent.twice@to.test', 1, 'after resent twice', 201, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:02:19.515465+00', '2027-04-22 12:02:19.515465+00', 'resend', NULL, '2027-04-23 12:02:18.515465+00', false, 8, NULL, NULL, NULL, 20, 1, 0, '2027-04-22 12:02:19.515465+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:02:19.515465+00', 900, false, 'd92a4aa2-b410-493c-8efb-c8d60b21fbac', NULL, '2027-04-22 12:18:19.824744+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(25, 'f43085cf-0cf0-461d-8cfe-2b1b8ee0831b', '2027-04-22 12:18:20.134023+00', 'shop', 'default', false, false, NULL, 'between resends', 1, NULL, NULL, NULL, '0020e14a5b52f895f8a145c4045f461afa14732ecc1cc7e698a41beaed9c9da8', 'hello@acme.test', 'between.resends@to.test', 1, 'between resends', 195, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:21.134023+00', '2027-04-22 12:18:21.134023+00', 'resend', NULL, '2027-04-23 12:18:20.134023+00', false, 8, NULL, NULL, NULL, 22, 1, 0, '2027-04-22 12:18:21.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:21.134023+00', 900, false, '9403560d-97da-438d-9d64-3c25fbb230bb', NULL, '2027-04-22 12:34:33.546395+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(27, '380ece4b-f29f-49e9-a229-932af7cb4189', '2027-04-22 12:18:22.134023+00', 'shop', 'default', false, false, NULL, 'after absent', 1, NULL, NULL, NULL, 'cd4cca69d620aad82a26c21d887343823a148c3b835261165bf83c0d69ebb1b4', 'hello@acme.test', 'after.absent@to.test', 1, 'after absent', 189, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:23.134023+00', '2027-04-22 12:18:23.134023+00', 'resend', NULL, '2027-04-23 12:18:22.134023+00', false, 8, NULL, NULL, NULL, 24, 1, 0, '2027-04-22 12:18:23.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:23.134023+00', 900, false, '2b28fef0-2b9c-414e-a5ac-06d864c2f2e3', NULL, '2027-04-22 12:34:33.546395+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(29, 'f1a6cf34-f552-4aab-b0a4-e99d43c380bc', '2027-04-22 12:18:24.134023+00', 'shop', 'default', false, false, NULL, 'after awaiting approval', 1, NULL, NULL, NULL, 'b7699389075edf26949ed2c6114e717f14477018e50920cd67393f0bfc555ed7', 'hello@acme.test', 'after.awaiting.approval@to.test', 1, 'after awaiting approval', 211, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:25.134023+00', '2027-04-22 12:18:25.134023+00', 'resend', NULL, '2027-04-23 12:18:24.134023+00', false, 8, NULL, NULL, NULL, 26, 1, 0, '2027-04-22 12:18:25.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:25.134023+00', 900, false, '0326324d-fb69-4ffb-ba18-90c78092b4d4', NULL, '2027-04-22 12:34:33.546395+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(31, 'cde2799c-1040-44c9-b908-f06772ce6fee', '2027-04-22 12:18:26.134023+00', 'shop', 'default', false, false, NULL, 'after approved', 1, NULL, NULL, NULL, '04de5a348ced7deb754f355ca225f01eadd64b996309ce7b4ed127f64950b890', 'hello@acme.test', 'after.approved@to.test', 1, 'after approved', 193, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:27.134023+00', '2027-04-22 12:18:27.134023+00', 'resend', NULL, '2027-04-23 12:18:26.134023+00', false, 8, NULL, NULL, NULL, 28, 1, 0, '2027-04-22 12:18:27.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:27.134023+00', 900, false, 'eb8ac8ce-8a24-4e6b-b313-8131c541013d', NULL, '2027-04-22 12:34:33.546395+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(22, 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', '2027-04-22 12:02:17.515465+00', 'shop', 'invoice', false, false, NULL, 'resent twice', 1, NULL, NULL, 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', '3b1825e2d3e7f5e70a19307e5cae28a30d02aaf3d1af8e834015787d01761f62', 'hello@acme.test', 'resent.twice@to.test', 1, 'resent twice', 227, NULL, 'unknown', 'none', 'resent', NULL, NULL, NULL, '2027-04-22 12:18:19.824744+00', '2027-04-22 12:18:19.824744+00', 'resend', NULL, '2027-04-23 12:02:17.515465+00', false, 7, NULL, 'twin_accepted', NULL, 19, 1, 1, '2027-04-22 12:02:18.515465+00', NULL, NULL, '2027-04-22 12:02:18.515465+00', NULL, 4, 'uncertain', '2027-04-22 12:02:18.515465+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 14:42:33.649488+00', NULL, 5, 'absent', '2027-04-22 12:34:33.649488+00', 'No email from 22 Apr 11:57 UTC to 22 Apr 12:22 UTC carries our tag (23 listed, 0 read in full).'),
	(37, '9569d745-4904-48f8-851c-0637ffc3fd0f', '2027-04-22 12:18:32.134023+00', 'shop', 'default', false, false, NULL, 'after token requested', 1, NULL, NULL, NULL, 'e5c95be7cf95454de9e5f005c4852ef5ea248a2824f7c115ad89a041cc2ec413', 'hello@acme.test', 'after.token.requested@to.test', 1, 'after token requested', 207, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:33.134023+00', '2027-04-22 12:18:33.134023+00', 'resend', NULL, '2027-04-23 12:18:32.134023+00', false, 8, NULL, NULL, NULL, 34, 1, 0, '2027-04-22 12:18:33.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:33.134023+00', 900, false, 'e8e5b461-7589-482b-9a70-2cfa93ea5c4e', NULL, '2027-04-22 12:34:33.443302+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(33, '7c25b4d7-74a4-47a8-a3e0-63480172c214', '2027-04-22 12:18:28.134023+00', 'shop', 'default', false, false, NULL, 'after declined', 1, NULL, NULL, NULL, '139e9b914d69cb141764022e293c7d97d340639b6f10bda36cf742ec5ea42dd3', 'hello@acme.test', 'after.declined@to.test', 1, 'after declined', 193, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:29.134023+00', '2027-04-22 12:18:29.134023+00', 'resend', NULL, '2027-04-23 12:18:28.134023+00', false, 8, NULL, NULL, NULL, 30, 1, 0, '2027-04-22 12:18:29.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:29.134023+00', 900, false, '678a5aa3-3b6f-4507-8c5f-e8f8dc3bf364', NULL, '2027-04-22 12:34:33.546395+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(35, '403947cd-7086-4bcd-9aca-71c7c502e57c', '2027-04-22 12:18:30.134023+00', 'shop', 'default', false, false, NULL, 'after closed', 1, NULL, NULL, NULL, '7df692a62bc204d108a34fe5f2459cb228f43248acf06ae3572a073a7611a960', 'hello@acme.test', 'after.closed@to.test', 1, 'after closed', 189, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:18:31.134023+00', '2027-04-22 12:18:31.134023+00', 'resend', NULL, '2027-04-23 12:18:30.134023+00', false, 8, NULL, NULL, NULL, 32, 1, 0, '2027-04-22 12:18:31.134023+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:18:31.134023+00', 900, false, 'd8f33418-f3d4-4711-9804-f92283868a29', NULL, '2027-04-22 12:34:33.546395+00', 'delivered', NULL, NULL, 0, NULL, NULL, NULL),
	(24, '076876ed-f844-44e4-9559-80dce784c414', '2027-04-22 12:18:19.824744+00', 'shop', 'invoice', false, false, NULL, 'resent twice', 1, NULL, 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', '3b1825e2d3e7f5e70a19307e5cae28a30d02aaf3d1af8e834015787d01761f62', 'hello@acme.test', 'resent.twice@to.test', 1, 'resent twice', 227, NULL, 'unknown', 'none', 'resent', NULL, NULL, NULL, '2027-04-22 12:34:33.546395+00', '2027-04-22 12:34:33.546395+00', 'resend', NULL, '2027-04-23 12:18:19.824744+00', false, 7, NULL, 'twin_accepted', '2027-04-22 12:33:19.927837+00', 21, 1, 1, '2027-04-22 12:18:20.03093+00', NULL, NULL, '2027-04-22 12:18:20.03093+00', NULL, 4, 'uncertain', '2027-04-22 12:18:19.927837+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:42:33.649488+00', NULL, 3, 'absent', '2027-04-22 12:34:33.649488+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(28, '111962f3-f09c-4c62-a1ee-1ddba212c49a', '2027-04-22 12:18:23.134023+00', 'shop', 'invoice', false, false, NULL, 'awaiting approval', 1, NULL, NULL, NULL, '7bb22ea986a27454c6c33134e84e7e445cef4bcbfa7618da262ad39b8eed7f2a', 'hello@acme.test', 'awaiting.approval@to.test', 1, 'awaiting approval', 237, NULL, 'unknown', 'person', 'awaiting_approval', 'on-call', NULL, NULL, '2027-04-22 12:34:33.752581+00', NULL, 'resend', NULL, '2027-04-23 12:18:23.134023+00', false, 7, NULL, NULL, NULL, 25, 1, 1, '2027-04-22 12:18:24.134023+00', NULL, NULL, '2027-04-22 12:18:24.134023+00', NULL, 4, 'uncertain', '2027-04-22 12:18:24.134023+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:36:33.340209+00', NULL, 2, 'absent', '2027-04-22 12:34:33.340209+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(26, '10d105cd-9e09-4aa1-88bd-70201a11ba27', '2027-04-22 12:18:21.134023+00', 'shop', 'invoice', false, false, NULL, 'absent', 1, NULL, NULL, NULL, '02449f314d380951705f2cf5bb37e56fc9617b579e61885be44034b76b6f7d4c', 'hello@acme.test', 'absent@to.test', 1, 'absent', 215, NULL, 'unknown', 'person', 'never_replayed', 'oncall', NULL, NULL, '2027-04-22 12:18:22.134023+00', NULL, 'resend', NULL, '2027-04-23 12:18:21.134023+00', false, 7, NULL, NULL, NULL, 23, 1, 1, '2027-04-22 12:18:22.134023+00', NULL, NULL, '2027-04-22 12:18:22.134023+00', NULL, 4, 'uncertain', '2027-04-22 12:18:22.134023+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:36:33.340209+00', NULL, 2, 'absent', '2027-04-22 12:34:33.340209+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(49, 'eddac8e4-0ed9-4558-8055-41e84eb9ceaa', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '792bdcb09331cb13339a88da9152a3a88ed2ccc4c82762811df14c30b5f17811', 'hello@acme.test', 'batch5@to.test', 1, 'Nº 5', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(50, '0f2dd2e8-cae4-4d59-9360-8eef2e44a21a', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '1f4c8f6a4d245485cf11ccd263e6a9512bc3baf2956ae3f4b9696cfd28567618', 'hello@acme.test', 'batch6@to.test', 1, 'Nº 6', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(38, '9d0cf337-8fd7-4df9-bce2-45b0edeb057a', '2027-04-22 12:34:33.546395+00', 'shop', 'invoice', false, false, NULL, 'resent twice', 1, NULL, '076876ed-f844-44e4-9559-80dce784c414', 'e38716fa-4c16-4e43-ae7a-1f0304ce7686', '3b1825e2d3e7f5e70a19307e5cae28a30d02aaf3d1af8e834015787d01761f62', 'hello@acme.test', 'resent.twice@to.test', 1, 'resent twice', 227, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:34:33.752581+00', '2027-04-22 12:34:33.752581+00', 'resend', NULL, '2027-04-23 12:34:33.546395+00', false, 8, NULL, NULL, '2027-04-22 12:49:33.649488+00', 35, 1, 0, '2027-04-22 12:34:33.752581+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:34:33.649488+00', 900, false, '9be3cecb-8c49-4c68-a8c2-4d4244ef7feb', '2027-04-22 12:35:33.752581+00', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(36, '939f06e2-5e2b-4abb-bb84-92b0dfc78ef2', '2027-04-22 12:18:31.134023+00', 'shop', 'reset', false, false, NULL, 'token requested', 1, NULL, NULL, NULL, 'f4056a42d84213b07b7a3beb6e2bdbbe5ce75340f0f43cb36ba232b3c03ffabb', 'hello@acme.test', 'token.requested@to.test', 1, 'token requested', 231, NULL, 'unknown', 'person', 'awaiting_token', 'accounts team', NULL, NULL, '2027-04-22 12:34:33.752581+00', NULL, 'resend', NULL, '2027-04-23 12:18:31.134023+00', false, 7, NULL, 'awaiting_token', NULL, 33, 1, 1, '2027-04-22 12:18:32.134023+00', NULL, NULL, '2027-04-22 12:18:32.134023+00', NULL, 4, 'uncertain', '2027-04-22 12:18:32.134023+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:36:33.340209+00', NULL, 2, 'absent', '2027-04-22 12:34:33.340209+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(32, '741ebc62-ede6-4346-a4cd-0bb54a46de8f', '2027-04-22 12:18:27.134023+00', 'shop', 'invoice', false, false, NULL, 'declined', 1, NULL, NULL, NULL, 'c1f5e4e6120b058c9473bc60d1cf9bde148128c8a33b75f339ee6d02dc5fc65d', 'hello@acme.test', 'declined@to.test', 1, 'declined', 219, NULL, 'unknown', 'person', 'never_replayed', 'on-call', NULL, NULL, '2027-04-22 12:34:33.752581+00', NULL, 'resend', NULL, '2027-04-23 12:18:27.134023+00', false, 7, NULL, NULL, NULL, 29, 1, 1, '2027-04-22 12:18:28.134023+00', NULL, NULL, '2027-04-22 12:18:28.134023+00', NULL, 4, 'uncertain', '2027-04-22 12:18:28.134023+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:36:33.340209+00', NULL, 2, 'absent', '2027-04-22 12:34:33.340209+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(34, 'f367c238-fd18-4675-8044-65fcafecdc5f', '2027-04-22 12:18:29.134023+00', 'shop', 'invoice', false, false, NULL, 'closed', 1, NULL, NULL, NULL, '05c3e85bbb1c0ff1f08d654d80cde75d5b8069b8f633bd330f00574992dd277b', 'hello@acme.test', 'closed@to.test', 1, 'closed', 215, NULL, 'unknown', 'none', 'closed', NULL, NULL, NULL, '2027-04-22 12:34:33.752581+00', '2027-04-22 12:34:33.752581+00', 'resend', NULL, '2027-04-23 12:18:29.134023+00', false, 7, NULL, 'closed', NULL, 31, 1, 1, '2027-04-22 12:18:30.134023+00', NULL, NULL, '2027-04-22 12:18:30.134023+00', NULL, 4, 'uncertain', '2027-04-22 12:18:30.134023+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 2, 'absent', '2027-04-22 12:34:33.340209+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(40, '5a440899-a6f9-4b5e-b224-d4b23d93c6ef', '2027-04-22 12:34:34.752581+00', 'shop', 'default', false, false, NULL, 'after inconclusive', 1, NULL, NULL, NULL, '5648e7a80f865cd901446661d17d78c767d5590cdda753f7c49385f484c415a0', 'hello@acme.test', 'after.inconclusive@to.test', 1, 'after inconclusive', 201, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:34:35.752581+00', '2027-04-22 12:34:35.752581+00', 'resend', NULL, '2027-04-23 12:34:34.752581+00', false, 8, NULL, NULL, NULL, 37, 1, 0, '2027-04-22 12:34:35.752581+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:34:35.752581+00', 900, false, '62397bc7-0176-4741-bab9-f87ff5059285', '2027-04-22 12:35:35.752581+00', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(39, '98ee95cb-66b9-4b2f-ab21-a343dcd3270f', '2027-04-22 12:34:33.752581+00', 'shop', 'invoice', false, false, NULL, 'inconclusive', 1, NULL, NULL, NULL, 'f654026214688ff4ab98edc4e6d4fc8a6ef18c075147b1e26251491571054d0d', 'hello@acme.test', 'inconclusive@to.test', 1, 'inconclusive', 227, NULL, 'unknown', 'person', 'never_replayed', 'on-call', NULL, NULL, '2027-04-22 12:34:34.752581+00', NULL, 'resend', NULL, '2027-04-23 12:34:33.752581+00', false, 7, NULL, NULL, NULL, 36, 1, 1, '2027-04-22 12:34:34.752581+00', NULL, NULL, '2027-04-22 12:34:34.752581+00', NULL, 4, 'uncertain', '2027-04-22 12:34:34.752581+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:35:08.855674+00', NULL, 1, 'inconclusive', '2027-04-22 12:34:38.855674+00', 'Resend answered 500 application_error. Try again later. In Resend''s dashboard, search Emails for the recipient. This email has the tag sendledger_id with the value 98ee95cb-66b9-4b2f-ab21-a343dcd3270f.'),
	(42, '55c1adcb-a236-47ca-8e7a-78717c23985d', '2027-04-22 12:34:41.752581+00', 'shop', 'default', false, false, NULL, 'after too early', 1, NULL, NULL, NULL, 'fa6bdad196a2762125748a71440744416f68a84c744d8868b44688584e1183d8', 'hello@acme.test', 'after.too.early@to.test', 1, 'after too early', 195, NULL, 'completed', 'none', 'accepted', NULL, NULL, NULL, '2027-04-22 12:34:42.752581+00', '2027-04-22 12:34:42.752581+00', 'resend', NULL, '2027-04-23 12:34:41.752581+00', false, 8, NULL, NULL, NULL, 39, 1, 0, '2027-04-22 12:34:42.752581+00', NULL, NULL, NULL, NULL, NULL, 'confirmed', '2027-04-22 12:34:42.752581+00', 900, false, 'f463b337-d20b-4d59-9b61-0487c89da11b', '2027-04-22 12:35:42.752581+00', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(41, 'c06c44be-22c1-4ace-b3c5-11f4d49b23a4', '2027-04-22 12:34:40.752581+00', 'shop', 'invoice', false, false, NULL, 'too early', 1, NULL, NULL, NULL, 'af8f58e573b507b6a5a50a72269783703d996b6454cbac867a08bc0c2d9d2b8c', 'hello@acme.test', 'too.early@to.test', 1, 'too early', 221, NULL, 'unknown', 'person', 'never_replayed', 'on-call', NULL, NULL, '2027-04-22 12:34:41.752581+00', NULL, 'resend', NULL, '2027-04-23 12:34:40.752581+00', false, 7, NULL, NULL, NULL, 38, 1, 1, '2027-04-22 12:34:41.752581+00', NULL, NULL, '2027-04-22 12:34:41.752581+00', NULL, 4, 'uncertain', '2027-04-22 12:34:41.752581+00', 900, false, NULL, NULL, NULL, NULL, '2027-04-22 12:35:12.855674+00', NULL, 1, 'too_early', '2027-04-22 12:34:42.855674+00', 'Not listed yet, but the list can lag. It repeats by 22 Apr 12:49 UTC.'),
	(43, 'e2f77867-d1f5-4ee9-bb5c-cf18249536fb', '2027-04-22 12:34:42.855674+00', 'shop', 'invoice', false, false, NULL, 'approved', 1, NULL, '06005419-d152-4568-8a90-fd4ac48f0305', '06005419-d152-4568-8a90-fd4ac48f0305', '943ed7c799c880f2ddd573cf732df0f8fcd6adf1e07e612d6ea87c29809cc307', 'hello@acme.test', 'approved@to.test', 1, 'approved', 219, NULL, 'unattempted', 'automatic', 'final_lookup', NULL, NULL, '2027-04-23 12:34:42.855674+00', '2027-04-22 12:34:42.855674+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.855674+00', false, 8, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(30, '06005419-d152-4568-8a90-fd4ac48f0305', '2027-04-22 12:18:25.134023+00', 'shop', 'invoice', false, false, NULL, 'approved', 1, NULL, NULL, '06005419-d152-4568-8a90-fd4ac48f0305', '943ed7c799c880f2ddd573cf732df0f8fcd6adf1e07e612d6ea87c29809cc307', 'hello@acme.test', 'approved@to.test', 1, 'approved', 219, NULL, 'unknown', 'none', 'resent', NULL, NULL, NULL, '2027-04-22 12:34:42.855674+00', '2027-04-22 12:34:42.855674+00', 'resend', NULL, '2027-04-23 12:18:25.134023+00', false, 7, NULL, 'resent', NULL, 27, 1, 1, '2027-04-22 12:18:26.134023+00', NULL, NULL, '2027-04-22 12:18:26.134023+00', NULL, 4, 'uncertain', '2027-04-22 12:18:26.134023+00', 900, false, NULL, NULL, NULL, NULL, NULL, 10, 2, 'absent', '2027-04-22 12:34:33.340209+00', 'No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(44, '1c5da88a-4821-4ee5-b746-594760b06a17', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '37af973f9d278605ee7d34ee31eea565dba8877e650b610754e9d02dd3dcc9bb', 'hello@acme.test', 'batch0@to.test', 1, 'Nº 0', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(45, 'ad39d807-7eb6-4c0c-a95f-b2d70a2d4554', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, 'a5970aa21b3abfb53c2722f4d5c00ccce0bb5b67d35833576a407bc64b2d2b7d', 'hello@acme.test', 'batch1@to.test', 1, 'Nº 1', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(46, 'daca89a6-0536-4882-912e-259b21bd4784', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, 'cd534fe3a1f10cec05ff2561faf2ba01c97031b43574cf055d2aceecb3e0de64', 'hello@acme.test', 'batch2@to.test', 1, 'Nº 2', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(47, '27108ba9-a173-4ad4-b60e-44d0e340884c', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, 'de4dec94cee7da6a01ea0125ffdfc4fe37accfb92935655b806064b60a93b725', 'hello@acme.test', 'batch3@to.test', 1, 'Nº 3', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(48, '627c467d-5c7b-46ef-9042-34dfb01adfbe', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, 'f00c007c71a5dbb1332292bac39f2435ba9c21172a0f3fa59900aa4294d5f92a', 'hello@acme.test', 'batch4@to.test', 1, 'Nº 4', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(51, 'd1c18560-d740-41dc-a46f-8b0e31f68f1b', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '126a6b6b084c68fed6b0847e7fa636ae5b0caa4dc20e546c7199f3f074bbd7f0', 'hello@acme.test', 'batch7@to.test', 1, 'Nº 7', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(52, 'c69e4e83-263e-4d05-8de4-7a3ff3a6b2dd', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '5950aff67909e1eda968b352875e080cfb9ea711de10ed0dc302e98c07a989b1', 'hello@acme.test', 'batch8@to.test', 1, 'Nº 8', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(53, '2ddf0326-f5fa-4ed9-98c1-c040171da7b7', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '9c63ec3afdf63b2119cc92cf43918612e143dd181e91a464ac84dc72fe3cac34', 'hello@acme.test', 'batch9@to.test', 1, 'Nº 9', 176, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(54, '8093d5b8-4bc9-462e-9683-1f7805513943', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '01ec96c65d9c023a9e1d6717a99d2be68d5ba2b2141ef18d100b877ea7ab8397', 'hello@acme.test', 'batch10@to.test', 1, 'Nº 10', 178, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(55, '6bf7f2b5-7085-4860-a90e-25ccd66ea331', '2027-04-22 12:34:42.958767+00', 'shop', 'default', false, false, NULL, 'batch', 1, NULL, NULL, NULL, '531b803ea84f84106af5131e3f3b63d64a465f8ead75d2766e8491017bedfbe9', 'hello@acme.test', 'batch11@to.test', 1, 'Nº 11', 178, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.06186+00', '2027-04-23 10:10:43.06186+00', '2027-04-22 12:34:43.06186+00', NULL, 'resend', NULL, '2027-04-23 12:34:42.958767+00', false, 7, NULL, NULL, NULL, 40, 1, 1, '2027-04-22 12:34:43.06186+00', NULL, NULL, '2027-04-22 12:34:43.06186+00', NULL, 4, 'uncertain', '2027-04-22 12:34:42.958767+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(56, '2a2b164f-cbc6-4352-84c1-d4b77773aa13', '2027-04-22 12:34:43.06186+00', 'shop', 'default', false, false, NULL, 'to replay', 1, NULL, NULL, NULL, 'ce13afdd5c1c267ca8d57d30de84d88a64820a928a2c52079f525412ff6121e1', 'hello@acme.test', 'to.replay@to.test', 1, '  Grüße 👋 é, your code is •••••• ', 243, NULL, 'unknown', 'automatic', 'replay', NULL, '2027-04-22 12:34:45.164953+00', '2027-04-23 10:10:43.164953+00', '2027-04-22 12:34:43.164953+00', NULL, 'resend', NULL, '2027-04-23 12:34:43.06186+00', false, 7, NULL, NULL, NULL, 41, 1, 1, '2027-04-22 12:34:43.164953+00', NULL, NULL, '2027-04-22 12:34:43.164953+00', NULL, 4, 'uncertain', '2027-04-22 12:34:43.06186+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(57, '8c93c8ae-cd4e-49f8-8348-9e75b501a15a', '2027-04-22 12:34:43.164953+00', 'shop', 'default', false, false, NULL, 'in flight', 1, NULL, NULL, NULL, '639728f058fabcd8706d89017a74434b034847c15412bdc8649afa4130d0ecf8', 'hello@acme.test', 'in.flight@to.test', 1, 'in flight', 183, NULL, 'sending', 'automatic', 'in_flight', NULL, NULL, NULL, '2027-04-22 12:34:43.164953+00', NULL, 'resend', NULL, '2027-04-23 12:34:43.164953+00', false, 8, NULL, NULL, NULL, 42, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, 'reserved', '2027-04-22 12:34:43.164953+00', 900, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(58, 'e3b457c8-3580-4d50-a015-8af8c01d8c08', '2027-04-22 12:34:43.164953+00', 'shop', 'digest', false, false, NULL, 'paused', 1, NULL, NULL, NULL, '31ef038397c5e751d9a326cc33b4b0fe0dbf49355987be751da5e4df9d019226', 'hello@acme.test', 'paused@to.test', 1, 'paused', 214, NULL, 'unattempted', 'automatic', 'queued', NULL, '2027-04-22 12:34:43.164953+00', '2027-04-23 12:34:43.164953+00', '2027-04-22 12:34:43.164953+00', NULL, 'resend', NULL, '2027-04-23 12:34:43.164953+00', false, 8, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(59, '27a6c497-4b62-476e-a517-00fcd78a0541', '2027-04-22 12:34:43.164953+00', 'shop', 'default', false, false, NULL, 'queued', 1, NULL, NULL, NULL, '5e7fb4d12426db740b223870b59af13681c09ae052e9af088f2ba3f4058702a0', 'hello@acme.test', 'queued@to.test', 1, 'queued', 177, NULL, 'unattempted', 'automatic', 'queued', NULL, '2027-04-22 12:34:43.164953+00', '2027-04-23 12:34:43.164953+00', '2027-04-22 12:34:43.164953+00', NULL, 'resend', NULL, '2027-04-23 12:34:43.164953+00', false, 8, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO public.outbox VALUES
	(1, 'bf46b825-0cde-471f-8eab-12597697aac7/msg_0d387dd45ce301e94a2599ab9930', 'shop', 'email.delivered', 10, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31302e3230365a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31302e3230365a222c22656d61696c5f6964223a2262663436623832352d306364652d343731662d386561622d313235393736393761616337222c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c226d6573736167655f6964223a223c38316639633166362d366330662d343435392d623739622d31376165656662613931666340656d61696c2e616d617a6f6e7365732e636f6d3e222c227375626a656374223a2264656c697665726564222c22746f223a5b2264656c69766572656440746f2e74657374225d7d2c2274797065223a22656d61696c2e64656c697665726564227d', '2027-04-22 12:00:10.206186+00', '2027-04-22 13:04:33.443302+00', 3, 'HTTP 401'),
	(2, 'bb7012fd-85f0-459d-80c6-e8b8e97255ba/msg_c424eae11631d67fdf64a0d8dff0', 'shop', 'email.bounced', 11, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31312e3230365a222c2264617461223a7b22626f756e6365223a7b226d657373616765223a224e6f2073756368206d61696c626f782e222c2273756254797065223a2247656e6572616c222c2274797065223a225065726d616e656e74227d2c22637265617465645f6174223a22323032372d30342d32325431323a30303a31312e3230365a222c22656d61696c5f6964223a2262623730313266642d383566302d343539642d383063362d653862386539373235356261222c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c226d6573736167655f6964223a223c66393334316336382d393636622d346561312d383862652d61623133346461393866316440656d61696c2e616d617a6f6e7365732e636f6d3e222c227375626a656374223a22626f756e636564222c22746f223a5b22626f756e63656440746f2e74657374225d7d2c2274797065223a22656d61696c2e626f756e636564227d', '2027-04-22 12:00:11.206186+00', '2027-04-22 13:04:33.546395+00', 3, 'HTTP 401'),
	(3, '4f1ce5c4-18ad-4701-b5c9-4d7b3754aec6/msg_57afd608bc27f07ae334243e65be', 'shop', 'email.failed', 12, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31322e3230365a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31322e3230365a222c22656d61696c5f6964223a2234663163653563342d313861642d343730312d623563392d346437623337353461656336222c226661696c6564223a7b22726561736f6e223a22726561636865645f6461696c795f71756f7461227d2c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c226d6573736167655f6964223a223c64613731313434382d393663382d346131392d613462322d64326263383135613437633540656d61696c2e616d617a6f6e7365732e636f6d3e222c227375626a656374223a226661696c6564222c22746f223a5b226661696c656440746f2e74657374225d7d2c2274797065223a22656d61696c2e6661696c6564227d', '2027-04-22 12:00:12.206186+00', '2027-04-22 13:04:33.546395+00', 3, 'HTTP 401'),
	(4, '626487a1-fa5b-43de-8a19-e2974abcd6cb/msg_98364a2cd1d3fb5d4f137e8cfae1', 'shop', 'email.delivered', 13, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31332e3230365a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31332e3230365a222c22656d61696c5f6964223a2236323634383761312d666135622d343364652d386131392d653239373461626364366362222c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c226d6573736167655f6964223a223c61613263613161662d366131302d346237352d613737662d36636264636332326166353840656d61696c2e616d617a6f6e7365732e636f6d3e222c227375626a656374223a226661696c656420666f72206f6e65222c22746f223a5b226140746f2e74657374225d7d2c2274797065223a22656d61696c2e64656c697665726564227d', '2027-04-22 12:00:13.206186+00', '2027-04-22 13:04:33.649488+00', 3, 'HTTP 401'),
	(5, '626487a1-fa5b-43de-8a19-e2974abcd6cb/msg_a77afab3d84b9dc66b1aabacfbbc', 'shop', 'email.failed', 13, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31332e3230365a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31332e3230365a222c22656d61696c5f6964223a2236323634383761312d666135622d343364652d386131392d653239373461626364366362222c226661696c6564223a7b22726561736f6e223a22726561636865645f6461696c795f71756f7461227d2c2266726f6d223a2241636d65203c68656c6c6f4061636d652e746573743e222c226d6573736167655f6964223a223c61613263613161662d366131302d346237352d613737662d36636264636332326166353840656d61696c2e616d617a6f6e7365732e636f6d3e222c227375626a656374223a226661696c656420666f72206f6e65222c22746f223a5b226240746f2e74657374225d7d2c2274797065223a22656d61696c2e6661696c6564227d', '2027-04-22 12:00:13.206186+00', '2027-04-22 13:04:33.649488+00', 3, 'HTTP 401'),
	(6, '639f738c-d8b0-4ac4-8a5b-02698e5c3979/ledger.rejected/1/1808395214.206186', 'shop', 'ledger.rejected', 14, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31342e3230365a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31332e3230365a222c22656d61696c5f6964223a2236333966373338632d643862302d346163342d386135622d303236393865356333393739222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a2272656675736564222c226576656e74223a6e756c6c2c227374617465223a2272656a6563746564222c2276657273696f6e223a317d2c227375626a656374223a2272656a6563746564222c2274616773223a7b2263617465676f7279223a2264656661756c74227d2c22746f223a5b2272656a656374656440746f2e74657374225d7d2c2274797065223a226c65646765722e72656a6563746564227d', '2027-04-22 12:00:14.206186+00', '2027-04-22 13:04:33.752581+00', 3, 'HTTP 401'),
	(7, '9bce59c5-628a-48ac-8d18-ef02a4cc5569/ledger.expired/0/1808395336.309279', 'shop', 'ledger.expired', 20, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30323a31362e3330395a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30303a31362e3330395a222c22656d61696c5f6964223a2239626365353963352d363238612d343861632d386431382d656630326134636335353639222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a22646561646c696e65222c226576656e74223a6e756c6c2c227374617465223a2265787069726564222c2276657273696f6e223a317d2c227375626a656374223a2265787069726564222c2274616773223a7b2263617465676f7279223a2264656661756c74227d2c22746f223a5b226578706972656440746f2e74657374225d7d2c2274797065223a226c65646765722e65787069726564227d', '2027-04-22 12:02:16.309279+00', '2027-04-22 13:04:33.752581+00', 3, 'HTTP 401'),
	(8, '3f2ebaea-4ea0-4872-bc60-dbc1241e0d9d/ledger.unknown/1/1808395337.515465', 'shop', 'ledger.unknown', 21, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30323a31372e3531355a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30323a31362e3531355a222c22656d61696c5f6964223a2233663265626165612d346561302d343837322d626336302d646263313234316530643964222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22666f756e64222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22666f756e6440746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:02:17.515465+00', '2027-04-22 13:04:35.855674+00', 3, 'HTTP 401'),
	(9, 'e38716fa-4c16-4e43-ae7a-1f0304ce7686/ledger.unknown/1/1808395338.515465', 'shop', 'ledger.unknown', 22, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a30323a31382e3531355a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a30323a31372e3531355a222c22656d61696c5f6964223a2265333837313666612d346331362d346534332d616537612d316630333034636537363836222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22726573656e74207477696365222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:02:18.515465+00', '2027-04-22 12:39:35.855674+00', 2, 'HTTP 401'),
	(10, '076876ed-f844-44e4-9559-80dce784c414/ledger.unknown/1/1808396300.03093', 'shop', 'ledger.unknown', 24, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32302e3033305a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a31392e3832345a222c22656d61696c5f6964223a2265333837313666612d346331362d346534332d616537612d316630333034636537363836222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22726573656e74207477696365222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22726573656e742e747769636540746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:20.03093+00', '2027-04-22 12:39:36.855674+00', 2, 'HTTP 401'),
	(11, '10d105cd-9e09-4aa1-88bd-70201a11ba27/ledger.unknown/1/1808396302.134023', 'shop', 'ledger.unknown', 26, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32322e3133345a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32312e3133345a222c22656d61696c5f6964223a2231306431303563642d396530392d346161312d383862642d373032303161313162613237222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22616273656e74222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22616273656e7440746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:22.134023+00', '2027-04-22 12:39:38.855674+00', 2, 'HTTP 401'),
	(14, '741ebc62-ede6-4346-a4cd-0bb54a46de8f/ledger.unknown/1/1808396308.134023', 'shop', 'ledger.unknown', 32, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32382e3133345a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32372e3133345a222c22656d61696c5f6964223a2237343165626336322d656465362d343334362d613463642d306262353461343664653866222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a226465636c696e6564222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b226465636c696e656440746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:28.134023+00', '2027-04-22 12:34:43.855674+00', 1, 'HTTP 401'),
	(15, 'f367c238-fd18-4675-8044-65fcafecdc5f/ledger.unknown/1/1808396310.134023', 'shop', 'ledger.unknown', 34, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a33302e3133345a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32392e3133345a222c22656d61696c5f6964223a2266333637633233382d666431382d343637352d383034342d363566636166656364633566222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22636c6f736564222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22636c6f73656440746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:30.134023+00', '2027-04-22 12:34:43.855674+00', 1, 'HTTP 401'),
	(16, '939f06e2-5e2b-4abb-bb84-92b0dfc78ef2/ledger.unknown/1/1808396312.134023', 'shop', 'ledger.unknown', 36, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a33322e3133345a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a33312e3133345a222c22656d61696c5f6964223a2239333966303665322d356532622d346162622d626238342d393262306466633738656632222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22746f6b656e20726571756573746564222c2274616773223a7b2263617465676f7279223a227265736574227d2c22746f223a5b22746f6b656e2e72657175657374656440746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:32.134023+00', '2027-04-22 12:34:44.855674+00', 1, 'HTTP 401'),
	(17, '939f06e2-5e2b-4abb-bb84-92b0dfc78ef2/ledger.token_requested/1/1808397273.752581', 'shop', 'ledger.token_requested', 36, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a33343a33332e3735325a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a33312e3133345a222c22656d61696c5f6964223a2239333966303665322d356532622d346162622d626238342d393262306466633738656632222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226177616974696e675f746f6b656e222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22746f6b656e20726571756573746564222c2274616773223a7b2263617465676f7279223a227265736574227d2c22746f223a5b22746f6b656e2e72657175657374656440746f2e74657374225d7d2c2274797065223a226c65646765722e746f6b656e5f726571756573746564227d', '2027-04-22 12:34:33.752581+00', '2027-04-22 12:34:45.752581+00', 1, 'HTTP 401'),
	(18, '98ee95cb-66b9-4b2f-ab21-a343dcd3270f/ledger.unknown/1/1808397274.752581', 'shop', 'ledger.unknown', 39, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a33343a33342e3735325a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a33343a33332e3735325a222c22656d61696c5f6964223a2239386565393563622d363662392d346232662d616232312d613334336463643332373066222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22696e636f6e636c7573697665222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22696e636f6e636c757369766540746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:34:34.752581+00', '2027-04-22 12:34:47.855674+00', 1, 'HTTP 401'),
	(12, '111962f3-f09c-4c62-a1ee-1ddba212c49a/ledger.unknown/1/1808396304.134023', 'shop', 'ledger.unknown', 28, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32342e3133345a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32332e3133345a222c22656d61696c5f6964223a2231313139363266332d663039632d346336322d613165652d316464626132313263343961222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a226177616974696e6720617070726f76616c222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b226177616974696e672e617070726f76616c40746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:24.134023+00', '2027-04-22 12:39:42.855674+00', 2, 'HTTP 401'),
	(13, '06005419-d152-4568-8a90-fd4ac48f0305/ledger.unknown/1/1808396306.134023', 'shop', 'ledger.unknown', 30, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32362e3133345a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a31383a32352e3133345a222c22656d61696c5f6964223a2230363030353431392d643135322d343536382d386139302d666434616334386630333035222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22617070726f766564222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22617070726f76656440746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:18:26.134023+00', '2027-04-22 12:39:42.855674+00', 2, 'HTTP 401'),
	(19, 'c06c44be-22c1-4ace-b3c5-11f4d49b23a4/ledger.unknown/1/1808397281.752581', 'shop', 'ledger.unknown', 41, '\x7b22637265617465645f6174223a22323032372d30342d32325431323a33343a34312e3735325a222c2264617461223a7b22637265617465645f6174223a22323032372d30342d32325431323a33343a34302e3735325a222c22656d61696c5f6964223a2263303663343462652d323263312d346163652d623363352d313166346434396232336134222c2266726f6d223a2268656c6c6f4061636d652e74657374222c226c6564676572223a7b226361757365223a226e657665725f7265706c61796564222c226576656e74223a6e756c6c2c227374617465223a22756e6b6e6f776e222c2276657273696f6e223a317d2c227375626a656374223a22746f6f206561726c79222c2274616773223a7b2263617465676f7279223a22696e766f696365227d2c22746f223a5b22746f6f2e6561726c7940746f2e74657374225d7d2c2274797065223a226c65646765722e756e6b6e6f776e227d', '2027-04-22 12:34:41.752581+00', '2027-04-22 12:34:42.855674+00', 0, NULL);
INSERT INTO public.pauses VALUES
	(1, NULL, 'digest', 'oncall', 'Checking the template', '2027-04-22 12:34:43.164953+00');
INSERT INTO public.recipients VALUES
	(2, 'erased@to.test', 'to.test', 'delivered'),
	(3, 'b@to.test', 'to.test', NULL),
	(3, 'zoe@to.test', 'to.test', NULL),
	(3, 'o+tag@to.test', 'to.test', NULL),
	(3, 'jo@xn--bcher-kva.test', 'xn--bcher-kva.test', NULL),
	(10, 'delivered@to.test', 'to.test', 'delivered'),
	(11, 'bounced@to.test', 'to.test', 'bounced'),
	(12, 'failed@to.test', 'to.test', 'failed'),
	(13, 'a@to.test', 'to.test', 'delivered'),
	(13, 'b@to.test', 'to.test', 'failed'),
	(14, 'rejected@to.test', 'to.test', NULL),
	(16, 'scheduled@to.test', 'to.test', NULL),
	(17, 'corrected@to.test', 'to.test', NULL),
	(19, 'cancelled.in.bulk@to.test', 'to.test', NULL),
	(20, 'expired@to.test', 'to.test', NULL),
	(18, 'corrected@to.test', 'to.test', 'delivered'),
	(4, 'words@to.test', 'to.test', 'delivered'),
	(5, 'labels@to.test', 'to.test', 'delivered'),
	(6, 'attachments@to.test', 'to.test', 'delivered'),
	(7, 'template@to.test', 'to.test', 'delivered'),
	(8, 'by.event@to.test', 'to.test', 'delivered'),
	(9, 'delivered@resend.dev', 'resend.dev', 'delivered'),
	(13, 'c@to.test', 'to.test', 'failed'),
	(15, 'from.the.fallback@to.test', 'to.test', 'delivered'),
	(22, 'resent.twice@to.test', 'to.test', NULL),
	(21, 'found@to.test', 'to.test', 'delivered'),
	(23, 'after.resent.twice@to.test', 'to.test', 'delivered'),
	(24, 'resent.twice@to.test', 'to.test', NULL),
	(26, 'absent@to.test', 'to.test', NULL),
	(28, 'awaiting.approval@to.test', 'to.test', NULL),
	(30, 'approved@to.test', 'to.test', NULL),
	(32, 'declined@to.test', 'to.test', NULL),
	(34, 'closed@to.test', 'to.test', NULL),
	(36, 'token.requested@to.test', 'to.test', NULL),
	(37, 'after.token.requested@to.test', 'to.test', 'delivered'),
	(25, 'between.resends@to.test', 'to.test', 'delivered'),
	(27, 'after.absent@to.test', 'to.test', 'delivered'),
	(29, 'after.awaiting.approval@to.test', 'to.test', 'delivered'),
	(31, 'after.approved@to.test', 'to.test', 'delivered'),
	(33, 'after.declined@to.test', 'to.test', 'delivered'),
	(35, 'after.closed@to.test', 'to.test', 'delivered'),
	(38, 'resent.twice@to.test', 'to.test', NULL),
	(39, 'inconclusive@to.test', 'to.test', NULL),
	(40, 'after.inconclusive@to.test', 'to.test', NULL),
	(41, 'too.early@to.test', 'to.test', NULL),
	(42, 'after.too.early@to.test', 'to.test', NULL),
	(43, 'approved@to.test', 'to.test', NULL),
	(44, 'batch0@to.test', 'to.test', NULL),
	(45, 'batch1@to.test', 'to.test', NULL),
	(46, 'batch2@to.test', 'to.test', NULL),
	(47, 'batch3@to.test', 'to.test', NULL),
	(48, 'batch4@to.test', 'to.test', NULL),
	(49, 'batch5@to.test', 'to.test', NULL),
	(50, 'batch6@to.test', 'to.test', NULL),
	(51, 'batch7@to.test', 'to.test', NULL),
	(52, 'batch8@to.test', 'to.test', NULL),
	(53, 'batch9@to.test', 'to.test', NULL),
	(54, 'batch10@to.test', 'to.test', NULL),
	(55, 'batch11@to.test', 'to.test', NULL),
	(56, 'to.replay@to.test', 'to.test', NULL),
	(57, 'in.flight@to.test', 'to.test', NULL),
	(58, 'paused@to.test', 'to.test', NULL),
	(59, 'queued@to.test', 'to.test', NULL);
INSERT INTO public.resend_requests VALUES
	(1, 22, 'oncall', '2027-04-22 12:18:19.824744+00', '2027-04-23 00:18:19.824744+00', 'The customer has nothing', 'never_replayed', 'absent', NULL, 'approved', 'approver', '2027-04-22 12:18:19.824744+00', '076876ed-f844-44e4-9559-80dce784c414'),
	(2, 24, 'oncall', '2027-04-22 12:34:33.546395+00', '2027-04-23 00:34:33.546395+00', 'The customer has nothing', 'never_replayed', 'absent', NULL, 'approved', 'approver', '2027-04-22 12:34:33.546395+00', '9d0cf337-8fd7-4df9-bce2-45b0edeb057a'),
	(3, 28, 'oncall', '2027-04-22 12:34:33.752581+00', '2027-04-23 00:34:33.752581+00', 'The customer called', 'never_replayed', 'absent', NULL, 'pending', NULL, NULL, NULL),
	(4, 32, 'oncall', '2027-04-22 12:34:33.752581+00', '2027-04-23 00:34:33.752581+00', 'The customer called', 'never_replayed', 'absent', NULL, 'declined', 'approver', '2027-04-22 12:34:33.752581+00', NULL),
	(5, 30, 'oncall', '2027-04-22 12:34:42.855674+00', '2027-04-23 00:34:42.855674+00', 'The customer has nothing', 'never_replayed', 'absent', NULL, 'approved', 'approver', '2027-04-22 12:34:42.855674+00', 'e2f77867-d1f5-4ee9-bb5c-cf18249536fb');
INSERT INTO public.retired_identities VALUES
	('1175fea9-0d95-4151-9aa2-fb5f132d5394', 'b877df65367a3d802c2e062f8764e6898dfa5c1e7187644c7d7e3342e2abfaa4', 'completed');
INSERT INTO public.run_items VALUES
	(1, 19, NULL),
	(2, 26, NULL);
INSERT INTO public.runs VALUES
	(1, 'cancel', 'oncall', false, '{"note": "", "owner": "", "deadline": "", "receipt": "", "manual_check": "", "no_token": false}', '2027-04-22 12:00:16.309279+00', 'done', 1, 1, 0, 19),
	(2, 'note', 'oncall', false, '{"note": "Noted in bulk", "owner": "", "deadline": "", "receipt": "", "manual_check": "", "no_token": false}', '2027-04-22 12:34:42.958767+00', 'running', 1, 0, 0, 0);
INSERT INTO public.scans VALUES
	(1, 'resend', 2, '2027-04-22 12:02:19.515465+00', '2027-04-22 11:57:17.515465+00', '2027-04-22 12:02:19.515465+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 16, 1, 1, 0, NULL, '2027-04-22 12:02:19.721651+00', '2027-04-22 12:02:19.721651+00'),
	(2, 'resend', 1, '2027-04-22 12:18:19.515465+00', '2027-04-22 11:57:18.515465+00', '2027-04-22 12:18:19.515465+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 16, 0, 0, 0, NULL, '2027-04-22 12:18:19.515465+00', '2027-04-22 12:18:19.721651+00'),
	(3, 'resend', 1, '2027-04-22 12:18:19.824744+00', '2027-04-22 11:57:18.515465+00', '2027-04-22 12:18:19.824744+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 16, 0, 0, 0, NULL, '2027-04-22 12:18:19.927837+00', '2027-04-22 12:18:19.927837+00'),
	(4, 'resend', 1, '2027-04-22 12:18:20.03093+00', '2027-04-22 12:13:20.03093+00', '2027-04-22 12:18:20.03093+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 16, 0, 0, 0, NULL, '2027-04-22 12:18:20.134023+00', '2027-04-22 12:18:20.134023+00'),
	(5, 'resend', 6, '2027-04-22 12:18:33.134023+00', '2027-04-22 12:13:22.134023+00', '2027-04-22 12:18:33.134023+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 23, 0, 0, 0, NULL, '2027-04-22 12:18:33.237116+00', '2027-04-22 12:18:33.237116+00'),
	(6, 'resend', 8, '2027-04-22 12:34:33.134023+00', '2027-04-22 11:57:18.515465+00', '2027-04-22 12:34:33.134023+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 23, 0, 0, 0, NULL, '2027-04-22 12:34:33.134023+00', '2027-04-22 12:34:33.340209+00'),
	(7, 'resend', 2, '2027-04-22 12:34:33.546395+00', '2027-04-22 11:57:18.515465+00', '2027-04-22 12:34:33.546395+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 23, 0, 0, 0, NULL, '2027-04-22 12:34:33.649488+00', '2027-04-22 12:34:33.649488+00'),
	(8, 'resend', 1, '2027-04-22 12:34:35.752581+00', '2027-04-22 12:29:34.752581+00', '2027-04-22 12:34:35.752581+00', NULL, NULL, NULL, NULL, true, NULL, false, '[]', 0, 0, 0, 3, 'Resend answered 500 application_error. Try again later.', '2027-04-22 12:34:38.855674+00', '2027-04-22 12:34:38.855674+00'),
	(9, 'resend', 1, '2027-04-22 12:34:42.752581+00', '2027-04-22 12:29:41.752581+00', '2027-04-22 12:34:42.752581+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 26, 0, 0, 0, NULL, '2027-04-22 12:34:42.855674+00', '2027-04-22 12:34:42.855674+00'),
	(10, 'resend', 1, '2027-04-22 12:34:42.855674+00', '2027-04-22 12:13:26.134023+00', '2027-04-22 12:34:42.855674+00', NULL, NULL, NULL, '2027-04-07 12:00:02.103093+00', true, NULL, true, '[]', 26, 0, 0, 0, NULL, '2027-04-22 12:34:42.958767+00', NULL);
INSERT INTO public.seen_webhooks VALUES
	(10, 'msg_0d387dd45ce301e94a2599ab9930'),
	(11, 'msg_c424eae11631d67fdf64a0d8dff0'),
	(12, 'msg_57afd608bc27f07ae334243e65be'),
	(13, 'msg_98364a2cd1d3fb5d4f137e8cfae1'),
	(13, 'msg_a77afab3d84b9dc66b1aabacfbbc');
INSERT INTO public.tallies VALUES
	('received', 15, '2026-03-03 12:00:00+00', 'shop', 'default', 1),
	('received', 1440, '2026-03-03 00:00:00+00', 'shop', 'default', 1),
	('emails.reserved', 15, '2026-03-03 12:00:00+00', 'shop', 'default', 0),
	('emails.reserved', 1440, '2026-03-03 00:00:00+00', 'shop', 'default', 0),
	('cost.reserved', 15, '2026-03-03 12:00:00+00', 'shop', 'default', 0),
	('cost.reserved', 1440, '2026-03-03 00:00:00+00', 'shop', 'default', 0),
	('emails.confirmed', 15, '2026-03-03 12:00:00+00', 'shop', 'default', 1),
	('emails.confirmed', 1440, '2026-03-03 00:00:00+00', 'shop', 'default', 1),
	('cost.confirmed', 15, '2026-03-03 12:00:00+00', 'shop', 'default', 900),
	('cost.confirmed', 1440, '2026-03-03 00:00:00+00', 'shop', 'default', 900),
	('completed', 15, '2026-03-03 12:00:00+00', 'shop', 'default', 1),
	('completed', 1440, '2026-03-03 00:00:00+00', 'shop', 'default', 1),
	('received', 15, '2027-04-07 12:00:00+00', 'shop', 'default', 1),
	('received', 1440, '2027-04-07 00:00:00+00', 'shop', 'default', 1),
	('emails.reserved', 15, '2027-04-07 12:00:00+00', 'shop', 'default', 0),
	('emails.reserved', 1440, '2027-04-07 00:00:00+00', 'shop', 'default', 0),
	('cost.reserved', 15, '2027-04-07 12:00:00+00', 'shop', 'default', 0),
	('cost.reserved', 1440, '2027-04-07 00:00:00+00', 'shop', 'default', 0),
	('emails.confirmed', 15, '2027-04-07 12:00:00+00', 'shop', 'default', 1),
	('emails.confirmed', 1440, '2027-04-07 00:00:00+00', 'shop', 'default', 1),
	('cost.confirmed', 15, '2027-04-07 12:00:00+00', 'shop', 'default', 900),
	('cost.confirmed', 1440, '2027-04-07 00:00:00+00', 'shop', 'default', 900),
	('completed', 15, '2027-04-07 12:00:00+00', 'shop', 'default', 1),
	('completed', 1440, '2027-04-07 00:00:00+00', 'shop', 'default', 1),
	('emails.reserved', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 0),
	('emails.reserved', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 0),
	('cost.reserved', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 0),
	('cost.reserved', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 0),
	('emails.confirmed', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 1),
	('emails.confirmed', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 1),
	('cost.confirmed', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 900),
	('cost.confirmed', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 900),
	('completed', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 1),
	('completed', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 1),
	('doubted', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 2),
	('delivery.delivered', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 9),
	('emails.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 1),
	('delivery.delivered', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 1),
	('delivery.delivered', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 1),
	('emails.reserved', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 0),
	('delivery.delivered', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 17),
	('received', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 40),
	('cost.reserved', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 0),
	('received', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 1),
	('received', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 1),
	('emails.reserved', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 0),
	('emails.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 0),
	('cost.reserved', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 0),
	('cost.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 0),
	('emails.confirmed', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 1),
	('emails.confirmed', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 1),
	('cost.confirmed', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 900),
	('cost.confirmed', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 900),
	('completed', 15, '2027-04-22 12:00:00+00', 'shop', 'Receipt', 1),
	('completed', 1440, '2027-04-22 00:00:00+00', 'shop', 'Receipt', 1),
	('delivery.bounced', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 1),
	('delivery.bounced', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 1),
	('received', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 9),
	('emails.reserved', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 0),
	('cost.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 900),
	('refused', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 1),
	('delivery.delivered', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 1),
	('refused', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 1),
	('emails.confirmed', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 27),
	('fallback', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 1),
	('fallback', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 1),
	('doubted', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 10),
	('emails.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 0),
	('delivery.delivered', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 1),
	('cost.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 0),
	('delivery.failed', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 3),
	('received', 15, '2027-04-22 12:00:00+00', 'billing', 'default', 1),
	('received', 1440, '2027-04-22 00:00:00+00', 'billing', 'default', 1),
	('delivery.failed', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 3),
	('cost.confirmed', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 24300),
	('expired', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 1),
	('expired', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 1),
	('received', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 2),
	('received', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 16),
	('cost.reserved', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 0),
	('emails.confirmed', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 18),
	('cost.confirmed', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 16200),
	('completed', 15, '2027-04-22 12:00:00+00', 'shop', 'default', 11),
	('emails.uncertain', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 1),
	('received', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 7),
	('cost.uncertain', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 900),
	('emails.reserved', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 0),
	('emails.confirmed', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 1),
	('cost.confirmed', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 900),
	('completed', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 1),
	('delivery.delivered', 15, '2027-04-22 12:00:00+00', 'shop', 'invoice', 1),
	('delivery.delivered', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 1),
	('delivery.delivered', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 1),
	('resend', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 1),
	('cost.reserved', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 0),
	('emails.reserved', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 0),
	('cost.reserved', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 0),
	('emails.confirmed', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 7),
	('cost.confirmed', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 6300),
	('completed', 15, '2027-04-22 12:15:00+00', 'shop', 'default', 7),
	('emails.uncertain', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 2),
	('delivery.delivered', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 7),
	('emails.uncertain', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 9),
	('cost.uncertain', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 1800),
	('emails.confirmed', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 1),
	('emails.confirmed', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 2),
	('cost.confirmed', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 900),
	('cost.confirmed', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 1800),
	('completed', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 1),
	('completed', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 2),
	('cost.uncertain', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 8100),
	('received', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 5),
	('doubted', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 13),
	('doubted', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 6),
	('emails.reserved', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 0),
	('cost.reserved', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 0),
	('emails.uncertain', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 6),
	('doubted', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 13),
	('cost.uncertain', 15, '2027-04-22 12:15:00+00', 'shop', 'invoice', 5400),
	('emails.confirmed', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 2),
	('emails.uncertain', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 13),
	('emails.uncertain', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 13),
	('cost.uncertain', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 11700),
	('cost.confirmed', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 1800),
	('completed', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 2),
	('cost.uncertain', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 11700),
	('received', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 2),
	('emails.reserved', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 1),
	('doubted', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 2),
	('completed', 1440, '2027-04-22 00:00:00+00', 'shop', 'default', 20),
	('resend', 15, '2027-04-22 12:30:00+00', 'shop', 'invoice', 2),
	('resend', 1440, '2027-04-22 00:00:00+00', 'shop', 'invoice', 3),
	('received', 15, '2027-04-22 12:15:00+00', 'shop', 'reset', 1),
	('received', 1440, '2027-04-22 00:00:00+00', 'shop', 'reset', 1),
	('doubted', 15, '2027-04-22 12:15:00+00', 'shop', 'reset', 1),
	('doubted', 1440, '2027-04-22 00:00:00+00', 'shop', 'reset', 1),
	('emails.reserved', 15, '2027-04-22 12:15:00+00', 'shop', 'reset', 0),
	('emails.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'reset', 0),
	('cost.reserved', 15, '2027-04-22 12:15:00+00', 'shop', 'reset', 0),
	('cost.reserved', 1440, '2027-04-22 00:00:00+00', 'shop', 'reset', 0),
	('emails.uncertain', 15, '2027-04-22 12:15:00+00', 'shop', 'reset', 1),
	('emails.uncertain', 1440, '2027-04-22 00:00:00+00', 'shop', 'reset', 1),
	('cost.uncertain', 15, '2027-04-22 12:15:00+00', 'shop', 'reset', 900),
	('cost.uncertain', 1440, '2027-04-22 00:00:00+00', 'shop', 'reset', 900),
	('cost.reserved', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 900),
	('received', 15, '2027-04-22 12:30:00+00', 'shop', 'digest', 1),
	('received', 1440, '2027-04-22 00:00:00+00', 'shop', 'digest', 1),
	('received', 15, '2027-04-22 12:30:00+00', 'shop', 'default', 17);
INSERT INTO public.trail VALUES
	(5, 2, '2027-04-07 12:00:01.103093+00', 'received', 'unattempted', 'queued', '2027-04-07 12:00:01.103093+00', 'app shop', NULL, NULL),
	(6, 2, '2027-04-07 12:00:02.103093+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 2, NULL),
	(7, 2, '2027-04-07 12:00:02.103093+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 2, NULL),
	(8, 2, '2027-04-22 12:00:02.103093+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(9, 2, '2027-04-22 12:00:02.206186+00', 'erased', 'completed', 'accepted', NULL, NULL, NULL, NULL),
	(10, 3, '2027-04-22 12:00:02.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:02.206186+00', 'app shop', NULL, NULL),
	(11, 3, '2027-04-22 12:00:03.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 3, NULL),
	(12, 3, '2027-04-22 12:00:03.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 3, NULL),
	(13, 4, '2027-04-22 12:00:03.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:03.206186+00', 'app shop', NULL, NULL),
	(14, 4, '2027-04-22 12:00:04.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 4, NULL),
	(15, 4, '2027-04-22 12:00:04.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 4, NULL),
	(16, 5, '2027-04-22 12:00:04.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:04.206186+00', 'app shop', NULL, NULL),
	(17, 5, '2027-04-22 12:00:05.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 5, NULL),
	(18, 5, '2027-04-22 12:00:05.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 5, NULL),
	(19, 6, '2027-04-22 12:00:05.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:05.206186+00', 'app shop', NULL, NULL),
	(20, 6, '2027-04-22 12:00:06.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 6, NULL),
	(21, 6, '2027-04-22 12:00:06.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 6, NULL),
	(22, 7, '2027-04-22 12:00:06.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:06.206186+00', 'app shop', NULL, NULL),
	(23, 7, '2027-04-22 12:00:07.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 7, NULL),
	(24, 7, '2027-04-22 12:00:07.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 7, NULL),
	(25, 8, '2027-04-22 12:00:07.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:07.206186+00', 'app billing', NULL, NULL),
	(26, 8, '2027-04-22 12:00:08.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 8, NULL),
	(27, 8, '2027-04-22 12:00:08.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 8, NULL),
	(28, 9, '2027-04-22 12:00:08.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:08.206186+00', 'app shop', NULL, NULL),
	(29, 9, '2027-04-22 12:00:09.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 9, NULL),
	(30, 9, '2027-04-22 12:00:09.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 9, NULL),
	(31, 10, '2027-04-22 12:00:09.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:09.206186+00', 'app shop', NULL, NULL),
	(32, 10, '2027-04-22 12:00:10.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 10, NULL),
	(33, 10, '2027-04-22 12:00:10.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 10, NULL),
	(34, 10, '2027-04-22 12:00:10.206186+00', 'delivery', 'completed', 'accepted', NULL, NULL, NULL, 'Delivered to delivered@to.test'),
	(35, 11, '2027-04-22 12:00:10.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:10.206186+00', 'app shop', NULL, NULL),
	(36, 11, '2027-04-22 12:00:11.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 11, NULL),
	(37, 11, '2027-04-22 12:00:11.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 11, NULL),
	(38, 11, '2027-04-22 12:00:11.206186+00', 'delivery', 'completed', 'accepted', NULL, NULL, NULL, 'Bounced to bounced@to.test: No such mailbox.'),
	(39, 12, '2027-04-22 12:00:11.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:11.206186+00', 'app shop', NULL, NULL),
	(40, 12, '2027-04-22 12:00:12.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 12, NULL),
	(41, 12, '2027-04-22 12:00:12.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 12, NULL),
	(42, 12, '2027-04-22 12:00:12.206186+00', 'delivery', 'completed', 'accepted', NULL, NULL, NULL, 'Failed to failed@to.test: reached_daily_quota'),
	(43, 12, '2027-04-22 12:00:12.206186+00', 'stopped', 'completed', 'delivery_failed', NULL, NULL, NULL, NULL),
	(44, 13, '2027-04-22 12:00:12.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:12.206186+00', 'app shop', NULL, NULL),
	(45, 13, '2027-04-22 12:00:13.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 13, NULL),
	(46, 13, '2027-04-22 12:00:13.206186+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 13, NULL),
	(47, 13, '2027-04-22 12:00:13.206186+00', 'delivery', 'completed', 'accepted', NULL, NULL, NULL, 'Delivered to a@to.test'),
	(48, 13, '2027-04-22 12:00:13.206186+00', 'delivery', 'completed', 'accepted', NULL, NULL, NULL, 'Failed to b@to.test: reached_daily_quota'),
	(49, 13, '2027-04-22 12:00:13.206186+00', 'stopped', 'completed', 'delivery_failed', NULL, NULL, NULL, NULL),
	(50, 14, '2027-04-22 12:00:13.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:13.206186+00', 'app shop', NULL, NULL),
	(51, 14, '2027-04-22 12:00:14.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 14, NULL),
	(52, 14, '2027-04-22 12:00:14.206186+00', 'attempt_ended', 'rejected', 'refused', NULL, NULL, 14, NULL),
	(53, 15, '2027-04-22 12:00:14.206186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:14.206186+00', 'app shop', NULL, NULL),
	(54, 15, '2027-04-22 12:00:15.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 15, NULL),
	(55, 15, '2027-04-22 12:00:15.206186+00', 'attempt_ended', 'rejected', 'fallback', '2027-04-22 12:00:14.206186+00', NULL, 15, NULL),
	(56, 15, '2027-04-22 12:00:15.206186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 16, NULL),
	(57, 15, '2027-04-22 12:00:15.309279+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 16, NULL),
	(58, 16, '2027-04-22 12:00:15.309279+00', 'received', 'unattempted', 'scheduled', '2027-05-02 07:00:00+00', 'app shop', NULL, NULL),
	(59, 17, '2027-04-22 12:00:15.309279+00', 'received', 'unattempted', 'scheduled', '2027-04-22 13:00:15.309279+00', 'app shop', NULL, NULL),
	(60, 17, '2027-04-22 12:00:15.309279+00', 'withdrawn', 'cancelled', 'corrected', NULL, 'app shop', NULL, NULL),
	(61, 18, '2027-04-22 12:00:15.309279+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:15.309279+00', 'app shop', NULL, NULL),
	(62, 18, '2027-04-22 12:00:16.309279+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 17, NULL),
	(63, 18, '2027-04-22 12:00:16.309279+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 17, NULL),
	(64, 19, '2027-04-22 12:00:16.309279+00', 'received', 'unattempted', 'scheduled', '2027-04-22 13:00:16.309279+00', 'app shop', NULL, NULL),
	(65, 20, '2027-04-22 12:00:16.309279+00', 'received', 'unattempted', 'queued', '2027-04-22 12:00:16.309279+00', 'app shop', NULL, NULL),
	(66, 20, '2027-04-22 12:02:16.309279+00', 'stopped', 'expired', 'deadline', NULL, NULL, NULL, NULL),
	(67, 19, '2027-04-22 12:02:16.309279+00', 'withdrawn', 'cancelled', 'withdrawn', NULL, 'oncall', NULL, NULL),
	(68, 18, '2027-04-22 12:02:16.309279+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(69, 3, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(70, 4, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(71, 5, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(72, 6, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(73, 7, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(74, 8, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(75, 9, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(76, 10, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(77, 11, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is bounced.'),
	(78, 12, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'delivery_failed', NULL, NULL, NULL, 'It is failed.'),
	(79, 13, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'delivery_failed', NULL, NULL, NULL, 'It is failed.'),
	(80, 15, '2027-04-22 12:02:16.515465+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(81, 21, '2027-04-22 12:02:16.515465+00', 'received', 'unattempted', 'queued', '2027-04-22 12:02:16.515465+00', 'app shop', NULL, NULL),
	(82, 21, '2027-04-22 12:02:17.515465+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 18, NULL),
	(83, 21, '2027-04-22 12:02:17.515465+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 18, NULL),
	(84, 22, '2027-04-22 12:02:17.515465+00', 'received', 'unattempted', 'queued', '2027-04-22 12:02:17.515465+00', 'app shop', NULL, NULL),
	(85, 22, '2027-04-22 12:02:18.515465+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 19, NULL),
	(86, 22, '2027-04-22 12:02:18.515465+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 19, NULL),
	(87, 23, '2027-04-22 12:02:18.515465+00', 'received', 'unattempted', 'queued', '2027-04-22 12:02:18.515465+00', 'app shop', NULL, NULL),
	(88, 23, '2027-04-22 12:02:19.515465+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 20, NULL),
	(89, 23, '2027-04-22 12:02:19.515465+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 20, NULL),
	(90, 21, '2027-04-22 12:02:19.721651+00', 'receipt_found', 'completed', 'accepted', NULL, NULL, NULL, 'Found by a lookup, and confirmed by our tag.'),
	(91, 21, '2027-04-22 12:02:19.721651+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(92, 22, '2027-04-22 12:02:19.721651+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:17 UTC.'),
	(93, 22, '2027-04-22 12:18:19.721651+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 11:57 UTC to 22 Apr 12:18 UTC carries our tag (16 listed, 0 read in full).'),
	(94, 23, '2027-04-22 12:18:19.824744+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(95, 22, '2027-04-22 12:18:19.824744+00', 'resend_requested', 'unknown', 'awaiting_approval', NULL, 'oncall', NULL, 'The customer has nothing'),
	(96, 22, '2027-04-22 12:18:19.824744+00', 'resend_approved', 'unknown', 'resent', NULL, 'approver', NULL, 'Approved by a second person.'),
	(97, 24, '2027-04-22 12:18:19.824744+00', 'received', 'unattempted', 'final_lookup', NULL, 'approver', NULL, 'An approved resend of e38716fa-4c16-4e43-ae7a-1f0304ce7686.'),
	(98, 22, '2027-04-22 12:18:19.927837+00', 'looked_up', 'unknown', 'resent', NULL, NULL, NULL, 'Absent. No email from 22 Apr 11:57 UTC to 22 Apr 12:18 UTC carries our tag (16 listed, 0 read in full).'),
	(99, 24, '2027-04-22 12:18:19.927837+00', 'resend_cleared', 'unattempted', 'queued', '2027-04-22 12:18:19.927837+00', NULL, NULL, NULL),
	(100, 24, '2027-04-22 12:18:19.927837+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 21, NULL),
	(101, 24, '2027-04-22 12:18:20.03093+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 21, NULL),
	(102, 24, '2027-04-22 12:18:20.134023+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(103, 25, '2027-04-22 12:18:20.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:20.134023+00', 'app shop', NULL, NULL),
	(104, 25, '2027-04-22 12:18:21.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 22, NULL),
	(105, 25, '2027-04-22 12:18:21.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 22, NULL),
	(106, 26, '2027-04-22 12:18:21.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:21.134023+00', 'app shop', NULL, NULL),
	(107, 26, '2027-04-22 12:18:22.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 23, NULL),
	(108, 26, '2027-04-22 12:18:22.134023+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 23, NULL),
	(109, 27, '2027-04-22 12:18:22.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:22.134023+00', 'app shop', NULL, NULL),
	(110, 27, '2027-04-22 12:18:23.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 24, NULL),
	(111, 27, '2027-04-22 12:18:23.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 24, NULL),
	(112, 28, '2027-04-22 12:18:23.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:23.134023+00', 'app shop', NULL, NULL),
	(113, 28, '2027-04-22 12:18:24.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 25, NULL),
	(114, 28, '2027-04-22 12:18:24.134023+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 25, NULL),
	(115, 29, '2027-04-22 12:18:24.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:24.134023+00', 'app shop', NULL, NULL),
	(116, 29, '2027-04-22 12:18:25.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 26, NULL),
	(117, 29, '2027-04-22 12:18:25.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 26, NULL),
	(118, 30, '2027-04-22 12:18:25.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:25.134023+00', 'app shop', NULL, NULL),
	(119, 30, '2027-04-22 12:18:26.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 27, NULL),
	(120, 30, '2027-04-22 12:18:26.134023+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 27, NULL),
	(121, 31, '2027-04-22 12:18:26.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:26.134023+00', 'app shop', NULL, NULL),
	(122, 31, '2027-04-22 12:18:27.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 28, NULL),
	(123, 31, '2027-04-22 12:18:27.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 28, NULL),
	(124, 32, '2027-04-22 12:18:27.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:27.134023+00', 'app shop', NULL, NULL),
	(125, 32, '2027-04-22 12:18:28.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 29, NULL),
	(126, 32, '2027-04-22 12:18:28.134023+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 29, NULL),
	(127, 33, '2027-04-22 12:18:28.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:28.134023+00', 'app shop', NULL, NULL),
	(128, 33, '2027-04-22 12:18:29.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 30, NULL),
	(129, 33, '2027-04-22 12:18:29.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 30, NULL),
	(130, 34, '2027-04-22 12:18:29.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:29.134023+00', 'app shop', NULL, NULL),
	(131, 34, '2027-04-22 12:18:30.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 31, NULL),
	(132, 34, '2027-04-22 12:18:30.134023+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 31, NULL),
	(133, 35, '2027-04-22 12:18:30.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:30.134023+00', 'app shop', NULL, NULL),
	(134, 35, '2027-04-22 12:18:31.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 32, NULL),
	(135, 35, '2027-04-22 12:18:31.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 32, NULL),
	(136, 36, '2027-04-22 12:18:31.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:31.134023+00', 'app shop', NULL, NULL),
	(137, 36, '2027-04-22 12:18:32.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 33, NULL),
	(138, 36, '2027-04-22 12:18:32.134023+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 33, NULL),
	(139, 37, '2027-04-22 12:18:32.134023+00', 'received', 'unattempted', 'queued', '2027-04-22 12:18:32.134023+00', 'app shop', NULL, NULL),
	(140, 37, '2027-04-22 12:18:33.134023+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 34, NULL),
	(141, 37, '2027-04-22 12:18:33.134023+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 34, NULL),
	(142, 26, '2027-04-22 12:18:33.237116+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(143, 28, '2027-04-22 12:18:33.237116+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(144, 30, '2027-04-22 12:18:33.237116+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(145, 32, '2027-04-22 12:18:33.237116+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(146, 34, '2027-04-22 12:18:33.237116+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(147, 36, '2027-04-22 12:18:33.237116+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:33 UTC.'),
	(148, 22, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'resent', NULL, NULL, NULL, 'Absent. No email from 22 Apr 11:57 UTC to 22 Apr 12:22 UTC carries our tag (23 listed, 0 read in full).'),
	(149, 24, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(150, 26, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(151, 28, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(152, 30, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(153, 32, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(154, 34, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(155, 36, '2027-04-22 12:34:33.340209+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(156, 37, '2027-04-22 12:34:33.443302+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(157, 25, '2027-04-22 12:34:33.546395+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(158, 27, '2027-04-22 12:34:33.546395+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(159, 29, '2027-04-22 12:34:33.546395+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(160, 31, '2027-04-22 12:34:33.546395+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(161, 33, '2027-04-22 12:34:33.546395+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(162, 35, '2027-04-22 12:34:33.546395+00', 'read_back', 'completed', 'accepted', NULL, NULL, NULL, 'It is delivered.'),
	(163, 24, '2027-04-22 12:34:33.546395+00', 'resend_requested', 'unknown', 'awaiting_approval', NULL, 'oncall', NULL, 'The customer has nothing'),
	(164, 24, '2027-04-22 12:34:33.546395+00', 'resend_approved', 'unknown', 'resent', NULL, 'approver', NULL, 'Approved by a second person.'),
	(165, 38, '2027-04-22 12:34:33.546395+00', 'received', 'unattempted', 'final_lookup', NULL, 'approver', NULL, 'An approved resend of 076876ed-f844-44e4-9559-80dce784c414.'),
	(166, 22, '2027-04-22 12:34:33.649488+00', 'looked_up', 'unknown', 'resent', NULL, NULL, NULL, 'Absent. No email from 22 Apr 11:57 UTC to 22 Apr 12:22 UTC carries our tag (23 listed, 0 read in full).'),
	(167, 24, '2027-04-22 12:34:33.649488+00', 'looked_up', 'unknown', 'resent', NULL, NULL, NULL, 'Absent. No email from 22 Apr 12:13 UTC to 22 Apr 12:34 UTC carries our tag (23 listed, 0 read in full).'),
	(168, 38, '2027-04-22 12:34:33.649488+00', 'resend_cleared', 'unattempted', 'queued', '2027-04-22 12:34:33.649488+00', NULL, NULL, NULL),
	(169, 38, '2027-04-22 12:34:33.649488+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 35, NULL),
	(170, 38, '2027-04-22 12:34:33.752581+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 35, NULL),
	(171, 28, '2027-04-22 12:34:33.752581+00', 'resend_requested', 'unknown', 'awaiting_approval', NULL, 'oncall', NULL, 'The customer called'),
	(172, 32, '2027-04-22 12:34:33.752581+00', 'resend_requested', 'unknown', 'awaiting_approval', NULL, 'oncall', NULL, 'The customer called'),
	(173, 32, '2027-04-22 12:34:33.752581+00', 'resend_dropped', 'unknown', 'never_replayed', NULL, 'approver', NULL, 'Declined: They have it'),
	(174, 34, '2027-04-22 12:34:33.752581+00', 'closed', 'unknown', 'closed', NULL, 'oncall', NULL, 'Not needed'),
	(175, 36, '2027-04-22 12:34:33.752581+00', 'token_requested', 'unknown', 'awaiting_token', NULL, 'oncall', NULL, NULL),
	(176, 26, '2027-04-22 12:34:33.752581+00', 'assigned', 'unknown', 'never_replayed', NULL, 'oncall', NULL, 'Taken over from on-call.'),
	(177, 39, '2027-04-22 12:34:33.752581+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:33.752581+00', 'app shop', NULL, NULL),
	(178, 39, '2027-04-22 12:34:34.752581+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 36, NULL),
	(179, 39, '2027-04-22 12:34:34.752581+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 36, NULL),
	(180, 40, '2027-04-22 12:34:34.752581+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:34.752581+00', 'app shop', NULL, NULL),
	(181, 40, '2027-04-22 12:34:35.752581+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 37, NULL),
	(182, 40, '2027-04-22 12:34:35.752581+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 37, NULL),
	(183, 39, '2027-04-22 12:34:38.855674+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Inconclusive. Resend answered 500 application_error. Try again later. In Resend''s dashboard, search Emails for the recipient. This email has the tag sendledger_id with the value 98ee95cb-66b9-4b2f-ab21-a343dcd3270f.'),
	(184, 41, '2027-04-22 12:34:40.752581+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:40.752581+00', 'app shop', NULL, NULL),
	(185, 41, '2027-04-22 12:34:41.752581+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 38, NULL),
	(186, 41, '2027-04-22 12:34:41.752581+00', 'attempt_ended', 'unknown', 'never_replayed', NULL, NULL, 38, NULL),
	(187, 42, '2027-04-22 12:34:41.752581+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:41.752581+00', 'app shop', NULL, NULL),
	(188, 42, '2027-04-22 12:34:42.752581+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 39, NULL),
	(189, 42, '2027-04-22 12:34:42.752581+00', 'attempt_ended', 'completed', 'accepted', NULL, NULL, 39, NULL),
	(190, 41, '2027-04-22 12:34:42.855674+00', 'looked_up', 'unknown', 'never_replayed', NULL, NULL, NULL, 'Too early. Not listed yet, but the list can lag. It repeats by 22 Apr 12:49 UTC.'),
	(191, 30, '2027-04-22 12:34:42.855674+00', 'resend_requested', 'unknown', 'awaiting_approval', NULL, 'oncall', NULL, 'The customer has nothing'),
	(192, 30, '2027-04-22 12:34:42.855674+00', 'resend_approved', 'unknown', 'resent', NULL, 'approver', NULL, 'Approved by a second person.'),
	(193, 43, '2027-04-22 12:34:42.855674+00', 'received', 'unattempted', 'final_lookup', NULL, 'approver', NULL, 'An approved resend of 06005419-d152-4568-8a90-fd4ac48f0305.'),
	(194, 44, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(195, 45, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(196, 46, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(197, 47, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(198, 48, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(199, 49, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(200, 50, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(201, 51, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(202, 52, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(203, 53, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(204, 54, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(205, 55, '2027-04-22 12:34:42.958767+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:42.958767+00', 'app shop', NULL, NULL),
	(206, 44, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(207, 45, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(208, 46, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(209, 47, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(210, 48, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(211, 49, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(212, 50, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(213, 51, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(214, 52, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(215, 53, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(216, 54, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(217, 55, '2027-04-22 12:34:42.958767+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 40, NULL),
	(218, 44, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(219, 45, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(220, 46, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(221, 47, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(222, 48, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(223, 49, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(224, 50, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(225, 51, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(226, 52, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(227, 53, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(228, 54, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(229, 55, '2027-04-22 12:34:43.06186+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.06186+00', NULL, 40, NULL),
	(230, 56, '2027-04-22 12:34:43.06186+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:43.06186+00', 'app shop', NULL, NULL),
	(231, 56, '2027-04-22 12:34:43.06186+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 41, NULL),
	(232, 56, '2027-04-22 12:34:43.164953+00', 'attempt_ended', 'unknown', 'replay', '2027-04-22 12:34:45.164953+00', NULL, 41, NULL),
	(233, 57, '2027-04-22 12:34:43.164953+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:43.164953+00', 'app shop', NULL, NULL),
	(234, 57, '2027-04-22 12:34:43.164953+00', 'attempt_started', 'sending', 'in_flight', NULL, NULL, 42, NULL),
	(235, 58, '2027-04-22 12:34:43.164953+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:43.164953+00', 'app shop', NULL, NULL),
	(236, 59, '2027-04-22 12:34:43.164953+00', 'received', 'unattempted', 'queued', '2027-04-22 12:34:43.164953+00', 'app shop', NULL, NULL);
INSERT INTO public.users VALUES
	('oncall', 'oncall', '$argon2id$v=19$m=19456,t=2,p=1$8AVQ6GxO0ZQVIjwKLxFl/g$6syKFnDHCWpgGMtF7kN0LcT5YC8iJd3x4JKWkEXCNjc', '2026-03-03 12:00:00+00', NULL),
	('approver', 'oncall', '$argon2id$v=19$m=19456,t=2,p=1$8AVQ6GxO0ZQVIjwKLxFl/g$6syKFnDHCWpgGMtF7kN0LcT5YC8iJd3x4JKWkEXCNjc', '2026-03-03 12:00:00+00', NULL),
	('manager', 'manager', '$argon2id$v=19$m=19456,t=2,p=1$8AVQ6GxO0ZQVIjwKLxFl/g$6syKFnDHCWpgGMtF7kN0LcT5YC8iJd3x4JKWkEXCNjc', '2026-03-03 12:00:00+00', NULL),
	('admin', 'admin', '$argon2id$v=19$m=19456,t=2,p=1$8AVQ6GxO0ZQVIjwKLxFl/g$6syKFnDHCWpgGMtF7kN0LcT5YC8iJd3x4JKWkEXCNjc', '2026-03-03 12:00:00+00', NULL),
	('viewer', 'viewer', '$argon2id$v=19$m=19456,t=2,p=1$8AVQ6GxO0ZQVIjwKLxFl/g$6syKFnDHCWpgGMtF7kN0LcT5YC8iJd3x4JKWkEXCNjc', '2026-03-03 12:00:00+00', '2026-03-03 12:00:00+00');
INSERT INTO public.warnings VALUES
	(1, 'resend', 'news@lapsed.test', 'mail@backup.test', 'The lapsed.test domain is not verified. Please, add and verify your domain on https://resend.com/domains', '["shop"]', 1, '2027-04-22 12:00:15.206186+00', '2027-04-22 12:00:15.206186+00', 'not_added', '2027-04-22 12:34:33.237116+00', NULL, NULL, NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('public.attempts_seq_seq', 42, true);
SELECT pg_catalog.setval('public.audit_seq_seq', 22, true);
SELECT pg_catalog.setval('public.envelopes_seq_seq', 42, true);
SELECT pg_catalog.setval('public.incidents_seq_seq', 4, true);
SELECT pg_catalog.setval('public.login_tries_seq_seq', 1, false);
SELECT pg_catalog.setval('public.operations_seq_seq', 59, true);
SELECT pg_catalog.setval('public.outbox_seq_seq', 19, true);
SELECT pg_catalog.setval('public.pauses_seq_seq', 1, true);
SELECT pg_catalog.setval('public.resend_requests_seq_seq', 5, true);
SELECT pg_catalog.setval('public.runs_seq_seq', 2, true);
SELECT pg_catalog.setval('public.scans_seq_seq', 10, true);
SELECT pg_catalog.setval('public.trail_seq_seq', 236, true);
SELECT pg_catalog.setval('public.warnings_seq_seq', 1, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pk PRIMARY KEY (provider);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_key_hash_unique UNIQUE (key_hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pk PRIMARY KEY (prefix);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.cap_raises
    ADD CONSTRAINT cap_raises_pk PRIMARY KEY (cap_key);
ALTER TABLE ONLY public.caps_reached
    ADD CONSTRAINT caps_reached_pk PRIMARY KEY (cap_key, resets_at);
ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_pk PRIMARY KEY (operation_seq);
ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_pk PRIMARY KEY (name);
ALTER TABLE ONLY public.envelopes
    ADD CONSTRAINT envelopes_key_unique UNIQUE (key);
ALTER TABLE ONLY public.envelopes
    ADD CONSTRAINT envelopes_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.frozen_bodies
    ADD CONSTRAINT frozen_bodies_pk PRIMARY KEY (envelope_seq);
ALTER TABLE ONLY public.headcounts
    ADD CONSTRAINT headcounts_pk PRIMARY KEY (next, state, reason, app, category, provider, trial);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pk PRIMARY KEY (id);
ALTER TABLE ONLY public.login_tries
    ADD CONSTRAINT login_tries_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pk PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_id_unique UNIQUE (id);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_key_unique UNIQUE (key);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.recipients
    ADD CONSTRAINT recipients_pk PRIMARY KEY (operation_seq, address);
ALTER TABLE ONLY public.resend_requests
    ADD CONSTRAINT resend_requests_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.retired_identities
    ADD CONSTRAINT retired_identities_pk PRIMARY KEY (id);
ALTER TABLE ONLY public.run_items
    ADD CONSTRAINT run_items_pk PRIMARY KEY (run_seq, operation_seq);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.scans
    ADD CONSTRAINT scans_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.seen_webhooks
    ADD CONSTRAINT seen_webhooks_pk PRIMARY KEY (operation_seq, id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pk PRIMARY KEY (name, minutes, start, app, category);
ALTER TABLE ONLY public.trail
    ADD CONSTRAINT trail_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pk PRIMARY KEY (name);
ALTER TABLE ONLY public.warnings
    ADD CONSTRAINT warnings_pk PRIMARY KEY (seq);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pk PRIMARY KEY (name);
CREATE INDEX attempts_by_time ON public.attempts USING btree (started_at);
CREATE UNIQUE INDEX attempts_in_flight ON public.attempts USING btree (envelope_seq) WHERE (outcome IS NULL);
CREATE INDEX attempts_of_envelope ON public.attempts USING btree (envelope_seq);
CREATE INDEX audit_by_action ON public.audit USING btree (action, seq);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, seq);
CREATE INDEX audit_by_subject ON public.audit USING btree (subject, seq);
CREATE INDEX audit_by_time ON public.audit USING btree (at);
CREATE INDEX incidents_to_join ON public.incidents USING btree (cause, last_at);
CREATE INDEX login_tries_by_time ON public.login_tries USING btree (at);
CREATE INDEX operations_by_app ON public.operations USING btree (app, seq);
CREATE INDEX operations_by_category ON public.operations USING btree (category, seq);
CREATE INDEX operations_by_event ON public.operations USING btree (event, seq) WHERE (event IS NOT NULL);
CREATE INDEX operations_by_finding ON public.operations USING btree (finding, seq) WHERE (finding IS NOT NULL);
CREATE INDEX operations_by_key ON public.operations USING btree (caller_key, seq) WHERE (caller_key IS NOT NULL);
CREATE UNIQUE INDEX operations_by_receipt ON public.operations USING btree (receipt) WHERE (receipt IS NOT NULL);
CREATE INDEX operations_by_state ON public.operations USING btree (state, seq);
CREATE INDEX operations_by_time ON public.operations USING btree (created_at, seq);
CREATE INDEX operations_following ON public.operations USING btree (follows_id) WHERE (follows_id IS NOT NULL);
CREATE INDEX operations_in_chain ON public.operations USING btree (chain_id) WHERE (chain_id IS NOT NULL);
CREATE INDEX operations_in_incident ON public.operations USING btree (incident_seq, seq) WHERE (incident_seq IS NOT NULL);
CREATE INDEX operations_in_lineage ON public.operations USING btree (lineage) WHERE (lineage IS NOT NULL);
CREATE INDEX operations_in_queue ON public.operations USING btree (state, seq) WHERE (owner IS NOT NULL);
CREATE INDEX operations_in_scan ON public.operations USING btree (scan_seq) WHERE (scan_seq IS NOT NULL);
CREATE INDEX operations_in_warning ON public.operations USING btree (warning_seq, next) WHERE (warning_seq IS NOT NULL);
CREATE INDEX operations_needing_a_person ON public.operations USING btree (seq) WHERE (owner IS NOT NULL);
CREATE INDEX operations_on_trial ON public.operations USING btree (seq) WHERE trial;
CREATE INDEX operations_to_erase ON public.operations USING btree (settled_at) WHERE ((settled_at IS NOT NULL) AND (erased_at IS NULL));
CREATE INDEX operations_to_expire ON public.operations USING btree (give_up_at) WHERE (give_up_at IS NOT NULL);
CREATE INDEX operations_to_look_up ON public.operations USING btree (lookup_due_at) WHERE (lookup_due_at IS NOT NULL);
CREATE INDEX operations_to_purge ON public.operations USING btree (settled_at, seq) WHERE (erased_at IS NOT NULL);
CREATE INDEX operations_to_read_back ON public.operations USING btree (read_back_due_at, seq) WHERE (read_back_due_at IS NOT NULL);
CREATE INDEX operations_to_send ON public.operations USING btree (app, category, provider, state, due_at, seq) WHERE (due_at IS NOT NULL);
CREATE INDEX operations_to_triage ON public.operations USING btree (incident_seq, seq) WHERE (owner IS NOT NULL);
CREATE INDEX outbox_failing ON public.outbox USING btree (app, seq) WHERE (error IS NOT NULL);
CREATE INDEX outbox_of_operation ON public.outbox USING btree (operation_seq) WHERE (operation_seq IS NOT NULL);
CREATE INDEX outbox_to_deliver ON public.outbox USING btree (app, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX outbox_to_purge ON public.outbox USING btree (created_at);
CREATE INDEX recipients_by_address ON public.recipients USING btree (address, operation_seq);
CREATE INDEX recipients_by_domain ON public.recipients USING btree (domain, operation_seq);
CREATE UNIQUE INDEX resend_requests_live ON public.resend_requests USING btree (operation_seq) WHERE ((verdict)::text = ANY ((ARRAY['pending'::character varying, 'approved'::character varying])::text[]));
CREATE INDEX resend_requests_of_operation ON public.resend_requests USING btree (operation_seq);
CREATE INDEX resend_requests_to_lapse ON public.resend_requests USING btree (verdict, lapses_at);
CREATE INDEX run_items_of_operation ON public.run_items USING btree (operation_seq);
CREATE INDEX runs_by_status ON public.runs USING btree (status, seq);
CREATE UNIQUE INDEX scans_running ON public.scans USING btree (provider) WHERE (finished_at IS NULL);
CREATE INDEX trail_of_operation ON public.trail USING btree (operation_seq, seq);
CREATE UNIQUE INDEX warnings_open ON public.warnings USING btree (provider, sender) WHERE (closed_at IS NULL);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_envelope_seq_fk FOREIGN KEY (envelope_seq) REFERENCES public.envelopes(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.frozen_bodies
    ADD CONSTRAINT frozen_bodies_envelope_seq_fk FOREIGN KEY (envelope_seq) REFERENCES public.envelopes(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_user_name_fk FOREIGN KEY (user_name) REFERENCES public.users(name);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.recipients
    ADD CONSTRAINT recipients_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.resend_requests
    ADD CONSTRAINT resend_requests_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_items
    ADD CONSTRAINT run_items_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_items
    ADD CONSTRAINT run_items_run_seq_fk FOREIGN KEY (run_seq) REFERENCES public.runs(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.seen_webhooks
    ADD CONSTRAINT seen_webhooks_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
ALTER TABLE ONLY public.trail
    ADD CONSTRAINT trail_operation_seq_fk FOREIGN KEY (operation_seq) REFERENCES public.operations(seq) ON DELETE CASCADE;
