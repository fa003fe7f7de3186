// A course's first assessment starts from the browser's time zone.

document.getElementById("field-timezone").value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
